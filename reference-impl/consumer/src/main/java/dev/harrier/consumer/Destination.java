package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;

/** An exchange and a routing key. */
public record Destination(String exchange, String routingKey) {
  /** Rejects names that AMQP cannot carry. */
  public Destination {
    Require.shortString("an exchange's name", exchange);
    Require.shortString("a routing key", routingKey);
  }

  /** One queue, through the default exchange. */
  public static Destination queue(String name) {
    return new Destination("", name);
  }
}
