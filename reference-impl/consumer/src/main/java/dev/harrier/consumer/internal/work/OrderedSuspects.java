package dev.harrier.consumer.internal.work;

import com.rabbitmq.client.ShutdownSignalException;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.link.AmqpErrors;
import dev.harrier.consumer.internal.retry.MessageCopies;
import dev.harrier.consumer.internal.retry.Retries;
import java.io.IOException;

/**
 * Finds the message that kills an ordered consumer, before all that are held with it reach their
 * delivery limit. {@link Suspects} moves messages and lowers the prefetch, and either would break
 * the order. Here, messages that keep coming back run one at a time, oldest first, and each is
 * acknowledged before the next starts. The one that kills is then the first that the next process
 * gets.
 */
final class OrderedSuspects {
  private static final int RETURNS_TO_SUSPECT = 10;

  /**
   * The count does not tell a crash from a drain, so this leaves room for a rolling restart. It
   * stays well under RabbitMQ 4's default delivery limit of 20.
   */
  private static final int RETURNS_TO_PARK = 12;

  private OrderedSuspects() {}

  static boolean isSuspect(Delivery delivery) {
    return MessageCopies.returns(delivery.message()) >= RETURNS_TO_SUSPECT;
  }

  /**
   * Judges the first delivery of a consumer's life. No later one is blamed: a consumer that saw its
   * messages go back has survived them.
   */
  static Delivery blameIfKiller(Delivery first) {
    return MessageCopies.returns(first.message()) >= RETURNS_TO_PARK
        ? first.withOverrun(Retries.killerCause())
        : first;
  }

  /** Returns once the broker has the acks of all that is finished. */
  static void settleEarlierOnes(ConsumerChannel channel) {
    try {
      channel.flush();
      channel.roundTrip();
    } catch (IOException | ShutdownSignalException e) {
      throw new UnavailableException("cannot acknowledge: " + AmqpErrors.describe(e), e);
    }
  }
}
