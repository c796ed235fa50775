package dev.harrier.consumer.internal.work;

import com.rabbitmq.client.LongString;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.internal.support.Deadline;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message and the channel that it must be settled on.
 *
 * @param bytes about how much memory the message takes
 * @param overrun a failure that is still to be counted, as when its handler has been given up on
 * @param keyed whether the message's id is already the key function's result
 * @param alone whether it may not share a transaction
 * @param claimBy set once it has met another handler's claim: when waiting for that becomes a
 *     failure
 */
public record Delivery(
    ConsumerChannel channel,
    long tag,
    Message message,
    long bytes,
    @Nullable Throwable overrun,
    boolean keyed,
    boolean alone,
    @Nullable Deadline claimBy,
    Turn turn) {

  private static final int BYTES_OF_AN_OBJECT = 64;

  Delivery(ConsumerChannel channel, long tag, Message message, long bytes) {
    this(channel, tag, message, bytes, null, false, false, null, Turn.UNORDERED);
  }

  /** About how much memory a body or a header's value takes. */
  static long bytesOf(@Nullable Object value) {
    long bytes = BYTES_OF_AN_OBJECT;
    if (value instanceof byte[] array) {
      bytes += array.length;
    } else if (value instanceof LongString text) {
      bytes += text.length();
    } else if (value instanceof Map<?, ?> table) {
      bytes += bytesOf(table.values()) + (long) BYTES_OF_AN_OBJECT * table.size();
    } else if (value instanceof Collection<?> values) {
      for (Object each : values) {
        bytes += bytesOf(each);
      }
    }
    return bytes;
  }

  boolean isHeld() {
    return channel.isOpen();
  }

  Delivery withOverrun(Throwable failure) {
    return new Delivery(channel, tag, message, bytes, failure, keyed, true, claimBy, turn);
  }

  Delivery toRunAlone() {
    return new Delivery(channel, tag, message, bytes, overrun, keyed, true, claimBy, turn);
  }

  Delivery waitingForClaim(Duration atMost) {
    return claimBy != null
        ? this
        : new Delivery(
            channel, tag, message, bytes, overrun, keyed, alone, Deadline.after(atMost), turn);
  }

  Delivery withTurn(Turn place) {
    return new Delivery(channel, tag, message, bytes, overrun, keyed, alone, claimBy, place);
  }

  Delivery withId(String id) {
    return new Delivery(
        channel, tag, copy(id, message.attempt()), bytes, overrun, true, alone, claimBy, turn);
  }

  Delivery atAttempt(int attempt) {
    return new Delivery(
        channel, tag, copy(message.id(), attempt), bytes, overrun, keyed, alone, claimBy, turn);
  }

  /** The delivery as it is retried in place. */
  Delivery nextAttempt() {
    Message next = copy(message.id(), message.attempt() + 1);
    return new Delivery(channel, tag, next, bytes, null, keyed, true, null, turn);
  }

  private Message copy(String id, int attempt) {
    Message m = message;
    return new Message(
        id, m.body(), m.properties(), m.exchange(), m.routingKey(), attempt, m.redelivered());
  }
}
