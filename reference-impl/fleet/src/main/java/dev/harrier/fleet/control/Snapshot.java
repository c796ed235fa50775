package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.StoredOrders;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The fleet and its orders at one moment.
 *
 * @param canaryKeys each group's {@link Rollout#canaryKey} hash
 * @param unconfirmed the runs that have not shown a sign of life since a command began
 */
public record Snapshot(
    StoredOrders stored,
    List<Instance> instances,
    Map<String, Map<String, String>> canaryKeys,
    Set<String> unconfirmed) {

  public List<Instance> group(String group) {
    return instances.stream().filter(each -> each.group().equals(group)).toList();
  }

  /** The ready messages in each queue. Only a subscribed instance has a count that is current. */
  public static SortedMap<String, Long> depths(List<Instance> instances) {
    SortedMap<String, Long> depths = new TreeMap<>();
    instances.stream()
        .map(Instance::presence)
        .filter(each -> each.state().isSubscribed() && each.load().queueDepth() >= 0)
        .sorted(Comparator.comparing(Presence::heartbeat))
        .forEach(each -> depths.put(each.identity().queue(), each.load().queueDepth()));
    return depths;
  }

  Optional<Order> order(Target target) {
    return Optional.ofNullable(stored.orders().get(target));
  }

  Optional<Order> versionOrder(String group, String version) {
    return order(new Target(Target.Reach.VERSION, group, version));
  }

  /** Whether a rollout has left a version with no share. It then stays out until it is named. */
  boolean isExcluded(String group, String version) {
    return versionOrder(group, version)
        .filter(order -> order.goal() == State.OFFLINE && order.command().equals(Rollout.COMMAND))
        .isPresent();
  }

  /** Marks as unconfirmed the instances that have written no heartbeat since an earlier moment. */
  Snapshot confirmedSince(Snapshot earlier) {
    Map<String, Instant> before = new HashMap<>();
    earlier.instances.forEach(each -> before.put(each.run(), each.presence().heartbeat()));
    Set<String> quiet =
        instances.stream()
            .filter(each -> each.presence().heartbeat().equals(before.get(each.run())))
            .map(Instance::run)
            .collect(Collectors.toSet());
    return new Snapshot(stored, instances, canaryKeys, quiet);
  }

  /**
   * Refuses to take a queue's last consumers away. A killed process stays listed for seconds, so a
   * consumer that is to remain counts only once it is confirmed.
   */
  void requireConsumersLeft(Collection<Instance> leaving) {
    Set<String> runs = leaving.stream().map(Instance::run).collect(Collectors.toSet());
    List<Instance> staying =
        instances.stream().filter(each -> each.serves() && !runs.contains(each.run())).toList();
    Set<String> queues = new TreeSet<>();
    leaving.stream().filter(Instance::hasWork).forEach(each -> queues.add(each.queue()));
    staying.stream()
        .filter(each -> !unconfirmed.contains(each.run()))
        .forEach(each -> queues.remove(each.queue()));
    if (queues.isEmpty()) {
      return;
    }
    String bare = "That would leave " + String.join(" and ", queues) + " with no consumer";
    if (staying.stream().map(Instance::queue).toList().containsAll(queues)) {
      throw Refusal.untilConfirmed(bare + " that still answers.");
    }
    throw Refusal.forcible(bare + ".");
  }
}
