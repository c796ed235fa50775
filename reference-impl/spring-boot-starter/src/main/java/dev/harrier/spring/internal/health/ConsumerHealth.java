package dev.harrier.spring.internal.health;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.State;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The consumers' health in Actuator's words, whose classes differ between Boot 3 and 4.
 *
 * @param details each queue's state and problem, and each outbox's problem
 */
record ConsumerHealth(String status, Map<String, String> details) {
  static ConsumerHealth of(Broker broker) {
    List<QueueConsumer> consumers = broker.consumers();
    Map<String, String> details = new TreeMap<>();
    for (QueueConsumer consumer : consumers) {
      details.merge(
          consumer.queue(),
          consumer.state() + consumer.problem().map(why -> ": " + why).orElse(""),
          (first, second) -> first + "; " + second);
    }
    for (Outbox outbox : broker.outboxes()) {
      details.put("outbox " + outbox.name(), outbox.problem().orElse("ready"));
    }
    if (!all(consumers, QueueConsumer::isLive)) {
      return new ConsumerHealth("DOWN", details);
    }
    boolean ready =
        all(consumers, QueueConsumer::isReady)
            && broker.outboxes().stream().allMatch(Outbox::isReady);
    return new ConsumerHealth(ready ? "UP" : "OUT_OF_SERVICE", details);
  }

  /** One that has just finished its drain must not get the process killed under the others. */
  static boolean all(List<QueueConsumer> consumers, Predicate<QueueConsumer> healthy) {
    return consumers.stream().allMatch(healthy.or(consumer -> consumer.state() == State.STOPPED));
  }
}
