package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;

/**
 * A durable exchange, which is declared with each queue that is {@linkplain
 * QueueSpec#boundTo(ExchangeSpec, String...) bound to it}.
 *
 * @param type {@code direct}, {@code topic}, {@code fanout}, or the type that a plugin adds
 */
public record ExchangeSpec(String name, String type) {
  /** Rejects a name that cannot be declared. */
  public ExchangeSpec {
    Require.shortString("an exchange's name", Require.text("an exchange's name", name));
    Require.shortString("an exchange's type", Require.text("an exchange's type", type));
    Require.that(
        !name.startsWith("amq."),
        "exchange " + name + " is the broker's own: bind to it with boundTo(name, routingKey)");
  }

  /** Routes by equal routing key. */
  public static ExchangeSpec direct(String name) {
    return new ExchangeSpec(name, "direct");
  }

  /** Routes by patterns such as {@code invoice.*}. */
  public static ExchangeSpec topic(String name) {
    return new ExchangeSpec(name, "topic");
  }

  /** Routes to every queue that is bound. */
  public static ExchangeSpec fanout(String name) {
    return new ExchangeSpec(name, "fanout");
  }
}
