package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Message;
import org.jspecify.annotations.Nullable;

/**
 * A message and the channel that it must be settled on.
 *
 * @param overrun set once its handler has been given up on: the failure that is still to be counted
 */
public record Delivery(Session session, long tag, Message message, @Nullable Throwable overrun) {
  boolean isHeld() {
    return session.isOpen();
  }

  Delivery withOverrun(Throwable failure) {
    return new Delivery(session, tag, message, failure);
  }

  Delivery withId(String id) {
    Message m = message;
    return new Delivery(
        session,
        tag,
        new Message(
            id,
            m.body(),
            m.properties(),
            m.exchange(),
            m.routingKey(),
            m.attempt(),
            m.redelivered()),
        overrun);
  }
}
