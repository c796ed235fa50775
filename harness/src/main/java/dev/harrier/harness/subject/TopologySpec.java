package dev.harrier.harness.subject;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The subject's queues and how to reach them. The three lists hold globs, which may use {@code
 * ${queue}}.
 *
 * @param declaredBy by default the harness, unless there are {@code definitions}
 * @param definitions a RabbitMQ export to import, relative to the subject file
 * @param vhost which vhost of that export to take, where several hold the queue
 * @param routingKey by default the queue's name
 * @param deadLetter false leaves the harness's queue without a dead-letter route
 * @param singleActiveConsumer true has the harness's queue serve one consumer at a time
 * @param outputQueues queues that others consume, whose contents say nothing of a message's fate
 */
public record TopologySpec(
    @Default("harness") Declarer declaredBy,
    @Nullable String definitions,
    @Nullable String vhost,
    @Default("work") String queue,
    @Default("''") String exchange,
    @Nullable String routingKey,
    @Default("true") boolean deadLetter,
    @Default("false") boolean singleActiveConsumer,
    @Default("[]") List<Template> delayQueues,
    @Default("[]") List<Template> parkingQueues,
    @Default("[]") List<Template> outputQueues) {
  private static final int MAX_NAME_BYTES = 250;

  public TopologySpec {
    if (Stream.of(queue, exchange, Objects.toString(routingKey, ""))
        .anyMatch(name -> name.getBytes(UTF_8).length > MAX_NAME_BYTES)) {
      throw new IllegalArgumentException(
          "a name or routing key is over the limit of " + MAX_NAME_BYTES + " bytes.");
    }
    if (queue.isBlank() || queue.startsWith("amq.")) {
      throw new InvalidKey("queue", "needs a name, which may not start with \"amq.\".");
    }
    if (vhost != null && definitions == null) {
      throw new InvalidKey(
          "vhost",
          "picks from a definitions file, and none is named. The service gets its vhost from ${amqp.vhost}.");
    }
    if (!deadLetter && (definitions != null || declaredBy == Declarer.SERVICE)) {
      throw new InvalidKey("dead-letter", "applies only to a queue that Harrier declares.");
    }
    if (singleActiveConsumer && (definitions != null || declaredBy == Declarer.SERVICE)) {
      throw new InvalidKey(
          "single-active-consumer", "applies only to a queue that Harrier declares.");
    }
    if (exchange.isEmpty() && routingKey != null && !routingKey.equals(queue)) {
      throw new InvalidKey(
          "routing-key", "needs an exchange; without one, messages go straight to the queue.");
    }
  }

  /** The same lists and settings, for another queue and route. */
  public TopologySpec with(
      Declarer declarer, String newQueue, String newExchange, @Nullable String key) {
    return new TopologySpec(
        declarer,
        definitions,
        vhost,
        newQueue,
        newExchange,
        key,
        deadLetter,
        singleActiveConsumer,
        delayQueues,
        parkingQueues,
        outputQueues);
  }

  public String routingKeyOrQueue() {
    return Objects.requireNonNullElse(routingKey, queue);
  }

  /** Who makes the work queue. */
  public enum Declarer {
    HARNESS,
    SERVICE
  }
}
