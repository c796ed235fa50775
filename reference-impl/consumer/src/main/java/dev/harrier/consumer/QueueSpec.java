package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A durable queue that drops nothing silently. Immutable.
 *
 * <p>When full it refuses publishes. What expires, or is delivered too often, moves to {@code
 * NAME.dead}: at least once from a quorum queue, and with no such promise from a classic one.
 *
 * @param arguments the queue's arguments as they are declared
 */
public record QueueSpec(String name, Map<String, Object> arguments, List<Destination> bindings) {
  /** Rejects a name that AMQP cannot carry. */
  public QueueSpec {
    Require.shortString("a queue's name", Require.text("a queue's name", name));
    arguments = Map.copyOf(arguments);
    bindings = List.copyOf(bindings);
  }

  /** A quorum queue with a delivery limit of 100: the one to choose by default. */
  public static QueueSpec quorum(String name) {
    return classic(name)
        .with("x-queue-type", "quorum")
        .with("x-dead-letter-strategy", "at-least-once")
        .withDeliveryLimit(100);
  }

  /** A classic queue, which lives on one node and has no delivery limit. */
  public static QueueSpec classic(String name) {
    return new QueueSpec(
        Require.queueName(name),
        Map.of(
            "x-queue-type", "classic",
            "x-overflow", "reject-publish",
            "x-dead-letter-exchange", "",
            "x-dead-letter-routing-key", name + ".dead"),
        List.of());
  }

  /** Dead-letters messages that have waited this long. */
  public QueueSpec withTtl(Duration ttl) {
    return with("x-message-ttl", Require.positive("the TTL", ttl).toMillis());
  }

  /** Refuses publishes while this many messages are ready. */
  public QueueSpec withMaxLength(long messages) {
    return with("x-max-length", Require.between("the length limit", messages, 1, Long.MAX_VALUE));
  }

  /** Refuses publishes while this many bytes of bodies are ready. */
  public QueueSpec withMaxBytes(long bytes) {
    return with("x-max-length-bytes", Require.between("the byte limit", bytes, 1, Long.MAX_VALUE));
  }

  /** Dead-letters a message that came back unsettled more often than this. */
  public QueueSpec withDeliveryLimit(int limit) {
    Require.that(
        "quorum".equals(arguments.get("x-queue-type")), "only quorum queues have a delivery limit");
    return with("x-delivery-limit", Require.between("the delivery limit", limit, 1, 1_000_000_000));
  }

  /** Binds the queue to an exchange that exists. */
  public QueueSpec boundTo(String exchange, String routingKey) {
    List<Destination> more = new ArrayList<>(bindings);
    more.add(new Destination(exchange, routingKey));
    return new QueueSpec(name, arguments, more);
  }

  private QueueSpec with(String argument, Object value) {
    Map<String, Object> changed = new HashMap<>(arguments);
    changed.put(argument, value);
    return new QueueSpec(name, changed, bindings);
  }
}
