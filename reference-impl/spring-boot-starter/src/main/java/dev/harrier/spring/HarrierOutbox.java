package dev.harrier.spring;

import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outgoing;

/**
 * Publishes a message if, and only if, the current Spring transaction commits, and carries the
 * current trace on. Inject it, and the starter runs a {@link dev.harrier.consumer.Outbox} on the
 * default transaction manager's data source. Thread-safe.
 */
public interface HarrierOutbox {
  /**
   * Writes a message in the current transaction, and returns its id.
   *
   * @throws org.springframework.transaction.IllegalTransactionStateException if there is none
   */
  String send(Destination destination, Outgoing message);

  /** Sends the payload as {@link #json} makes it. */
  default String send(String exchange, String routingKey, Object payload) {
    return send(
        new Destination(exchange, routingKey),
        payload instanceof Outgoing message ? message : json(payload));
  }

  /** A message with the payload as JSON, to which an id or headers can be added. */
  Outgoing json(Object payload);
}
