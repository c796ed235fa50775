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
 * @param exchanges those that are declared with it
 * @param prioritized whether the broker must deliver by priority
 */
public record QueueSpec(
    String name,
    Map<String, Object> arguments,
    List<Destination> bindings,
    List<ExchangeSpec> exchanges,
    boolean prioritized) {
  private static final String SINGLE_ACTIVE_CONSUMER = "x-single-active-consumer";

  /** Rejects a name that AMQP cannot carry. */
  public QueueSpec {
    Require.shortString("a queue's name", Require.text("a queue's name", name));
    arguments = Map.copyOf(arguments);
    bindings = List.copyOf(bindings);
    exchanges = List.copyOf(exchanges);
  }

  /** A queue with exactly these arguments, bound to exchanges that exist. */
  public QueueSpec(String name, Map<String, Object> arguments, List<Destination> bindings) {
    this(name, arguments, bindings, List.of(), false);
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
    Require.that(isQuorum(), "only quorum queues have a delivery limit");
    return with("x-delivery-limit", Require.between("the delivery limit", limit, 1, 1_000_000_000));
  }

  /** Delivers to one consumer at a time, while the others stand by. */
  public QueueSpec withSingleActiveConsumer() {
    return with(SINGLE_ACTIVE_CONSUMER, true);
  }

  /** Whether it delivers to one consumer at a time. */
  public boolean hasSingleActiveConsumer() {
    return arguments.get(SINGLE_ACTIVE_CONSUMER) instanceof Boolean single && single;
  }

  /**
   * Delivers messages with a higher {@code priority} first. A classic queue gets the levels from 0
   * to {@code highest}, at most 255. A quorum queue has its broker's own: 0 to 31 from RabbitMQ
   * 4.3, and only two (0 to 4, and above) from 4.0. On an older broker declaring it is refused.
   */
  public QueueSpec withPriorities(int highest) {
    Require.between("the highest priority", highest, 1, isQuorum() ? 31 : 255);
    QueueSpec queue = isQuorum() ? this : with("x-max-priority", highest);
    return new QueueSpec(name, queue.arguments, bindings, exchanges, true);
  }

  /** Whether it is a quorum queue. */
  public boolean isQuorum() {
    return "quorum".equals(arguments.get("x-queue-type"));
  }

  /** Declares the exchange, and binds the queue to it with each key. A fanout needs no key. */
  public QueueSpec boundTo(ExchangeSpec exchange, String... routingKeys) {
    Require.that(
        routingKeys.length > 0 || exchange.type().equals("fanout"),
        "a binding to "
            + exchange.type()
            + " exchange "
            + exchange.name()
            + " needs a routing key");
    List<ExchangeSpec> more = new ArrayList<>(exchanges);
    if (!more.contains(exchange)) {
      more.add(exchange);
    }
    QueueSpec queue = new QueueSpec(name, arguments, bindings, more, prioritized);
    for (String key : routingKeys.length == 0 ? List.of("") : List.of(routingKeys)) {
      queue = queue.boundTo(exchange.name(), key);
    }
    return queue;
  }

  /** Binds the queue to an exchange that exists. */
  public QueueSpec boundTo(String exchange, String routingKey) {
    List<Destination> more = new ArrayList<>(bindings);
    more.add(new Destination(exchange, routingKey));
    return new QueueSpec(name, arguments, more, exchanges, prioritized);
  }

  private QueueSpec with(String argument, Object value) {
    Map<String, Object> changed = new HashMap<>(arguments);
    changed.put(argument, value);
    return new QueueSpec(name, changed, bindings, exchanges, prioritized);
  }
}
