package dev.harrier.consumer.internal.retry;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.GetResponse;
import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.ParkedMessages;
import dev.harrier.consumer.internal.link.AmqpConnection;
import dev.harrier.consumer.internal.publish.ConfirmingPublisher;
import dev.harrier.consumer.internal.publish.Publishers;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Require;
import dev.harrier.consumer.internal.topology.SideQueues;
import dev.harrier.consumer.internal.topology.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Reads a parking queue by holding its messages on a channel, whose closing puts them back. */
public final class ParkingQueue implements ParkedMessages {
  private static final Duration RETURN_WAIT = Duration.ofSeconds(2);

  private final String queue;
  private final String parked;
  private final Supplier<AmqpConnection> link;
  private final Publishers publishers;

  public ParkingQueue(String queue, Supplier<AmqpConnection> link, Publishers publishers) {
    this.queue = queue;
    this.link = link;
    this.publishers = publishers;
    parked = SideQueues.parked(queue);
  }

  @Override
  public long count() {
    return Topology.look(link.get(), parked).map(AMQP.Queue.DeclareOk::getMessageCount).orElse(0);
  }

  @Override
  public List<Parked> list(int limit) {
    List<Parked> found = new ArrayList<>();
    visit(
        Require.between("the limit", limit, 0, Integer.MAX_VALUE),
        message -> {
          found.add(message);
          return false;
        });
    return found;
  }

  @Override
  public int replay(Predicate<Parked> filter) {
    ConfirmingPublisher publisher = publishers.get(Destination.queue(queue), Confirms.async());
    return visit(
        Long.MAX_VALUE,
        message ->
            filter.test(message)
                && publisher
                    .publishAsItIs(
                        MessageCopies.forReplay(queue, message.message(), link.get().frameMax()))
                    .join()
                    .orThrow()
                    .isConfirmed());
  }

  /** Visits only as many as were there at first, so one that is parked again is not met twice. */
  private synchronized int visit(long limit, Predicate<Parked> remove) {
    long before = count();
    int removed =
        link.get()
            .call("read " + parked, channel -> visit(channel, Math.min(limit, before), remove));
    // The rest return a moment after the channel has closed, and the next caller must find them.
    Deadline.after(RETURN_WAIT).await(() -> count() >= before - removed);
    return removed;
  }

  private int visit(Channel channel, long count, Predicate<Parked> remove) throws IOException {
    int removed = 0;
    for (long i = 0; i < count; i++) {
      GetResponse got = channel.basicGet(parked, false);
      if (got == null) {
        break;
      }

      if (remove.test(MessageCopies.parked(queue, got))) {
        channel.basicAck(got.getEnvelope().getDeliveryTag(), false);
        removed++;
      }
    }
    return removed;
  }
}
