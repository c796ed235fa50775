package dev.harrier.harness.topology;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.subject.TopologySpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The harness's own queues, as a definitions file. */
final class Declarations {
  /** Stated, because RabbitMQ 4 would otherwise give up on a message after 20 redeliveries. */
  private static final int GENEROUS_DELIVERY_LIMIT = 1_000_000;

  private final QueueSettings settings;
  private final List<Object> queues = new ArrayList<>();
  private final List<Object> exchanges = new ArrayList<>();
  private final List<Object> bindings = new ArrayList<>();
  private final List<Object> policies = new ArrayList<>();
  private final List<String> names = new ArrayList<>();

  Declarations(QueueSettings settings) {
    this.settings = settings;
  }

  static String deadLetterQueueOf(String queue) {
    return queue + ".dead";
  }

  static String exchangeInErrors(String name) {
    return "exchange '" + name + "'";
  }

  /** A pattern for the broker that matches this name alone. */
  static String only(String queue) {
    return "^" + queue.replaceAll("\\p{Punct}", "\\\\$0") + "$";
  }

  /**
   * Everything that can be is a policy, so that a service may declare the same queue again without
   * knowing the rest.
   */
  void workQueue(TopologySpec spec) {
    Map<String, Object> policy = new HashMap<>();
    policy.put("overflow", Names.kebab(settings.overflow().name()));
    if (isQuorum()) {
      policy.put(
          "delivery-limit",
          Objects.requireNonNullElse(settings.deliveryLimit(), GENEROUS_DELIVERY_LIMIT));
    }
    if (spec.deadLetter()) {
      queue(deadLetterQueueOf(spec.queue()));
      policy.put("dead-letter-exchange", "");
      policy.put("dead-letter-routing-key", deadLetterQueueOf(spec.queue()));
      if (isQuorum() && settings.overflow() == QueueSettings.Overflow.REJECT_PUBLISH) {
        policy.put("dead-letter-strategy", "at-least-once");
      }
    }
    queue(
        spec.queue(),
        spec.singleActiveConsumer() ? Map.of("x-single-active-consumer", true) : Map.of());
    policy(
        policies.isEmpty() ? "harrier-work" : "harrier-work-" + policies.size(),
        spec.queue(),
        0,
        policy);
    if (!spec.exchange().isEmpty()) {
      exchange(spec.exchange());
      bind(spec.exchange(), spec.routingKeyOrQueue(), spec.queue());
    }
  }

  void policy(String name, String queue, int priority, Map<String, Object> definition) {
    policies.add(
        Map.of(
            "name",
            name,
            "pattern",
            only(queue),
            "apply-to",
            "queues",
            "priority",
            priority,
            "definition",
            definition));
  }

  void queue(String name) {
    queue(name, Map.of());
  }

  private void queue(String name, Map<String, Object> further) {
    Map<String, Object> arguments = new HashMap<>(further);
    if (isQuorum()) {
      arguments.put("x-queue-type", "quorum");
    }
    names.add("queue '" + name + "'");
    queues.add(Map.of("name", name, "durable", true, "auto_delete", false, "arguments", arguments));
  }

  /** The broker's own exchanges exist already, and may not be declared. */
  void exchange(String name) {
    if (!name.startsWith("amq.") && !names.contains(exchangeInErrors(name))) {
      names.add(exchangeInErrors(name));
      exchanges.add(
          Map.of(
              "name",
              name,
              "type",
              "topic",
              "durable",
              true,
              "auto_delete",
              false,
              "internal",
              false,
              "arguments",
              Map.of()));
    }
  }

  void bind(String exchange, String routingKey, String queue) {
    bindings.add(
        Map.of(
            "source",
            exchange,
            "destination",
            queue,
            "destination_type",
            "queue",
            "routing_key",
            routingKey,
            "arguments",
            Map.of()));
  }

  /** Policies go first, so that a queue has its policy from its first message. */
  void importInto(Sandbox sandbox) {
    var json = new ObjectMapper();
    if (!policies.isEmpty()) {
      sandbox.importDefinitions(json.valueToTree(Map.of("policies", policies)).toString());
    }
    if (!queues.isEmpty() || !bindings.isEmpty()) {
      sandbox.importDefinitions(
          json.valueToTree(Map.of("queues", queues, "exchanges", exchanges, "bindings", bindings))
              .toString());
    }
  }

  /** Each queue and exchange, as the broker's errors name it. */
  List<String> names() {
    return names;
  }

  private boolean isQuorum() {
    return settings.type() == QueueSettings.Type.QUORUM;
  }
}
