package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Message;
import org.jspecify.annotations.Nullable;

/**
 * A message and the channel that it must be settled on.
 *
 * @param overrun set once its handler has been given up on: the failure that is still to be counted
 * @param keyed whether the message's id is already the key function's result
 * @param alone whether it may not share a transaction
 */
public record Delivery(
    ConsumerChannel channel,
    long tag,
    Message message,
    @Nullable Throwable overrun,
    boolean keyed,
    boolean alone) {

  Delivery(ConsumerChannel channel, long tag, Message message) {
    this(channel, tag, message, null, false, false);
  }

  boolean isHeld() {
    return channel.isOpen();
  }

  Delivery withOverrun(Throwable failure) {
    return new Delivery(channel, tag, message, failure, keyed, true);
  }

  Delivery toRunAlone() {
    return new Delivery(channel, tag, message, overrun, keyed, true);
  }

  Delivery withId(String id) {
    Message m = message;
    Message named =
        new Message(
            id,
            m.body(),
            m.properties(),
            m.exchange(),
            m.routingKey(),
            m.attempt(),
            m.redelivered());
    return new Delivery(channel, tag, named, overrun, true, alone);
  }
}
