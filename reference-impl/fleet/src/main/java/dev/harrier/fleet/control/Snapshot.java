package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.internal.steering.StoredOrders;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The fleet and its orders at one look. */
public record Snapshot(StoredOrders book, List<Instance> instances) {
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

  /** Refuses to take a queue's last consumers away. */
  void requireCover(Collection<Instance> leaving) {
    Set<String> runs = leaving.stream().map(Instance::run).collect(Collectors.toSet());
    Set<String> bare = new TreeSet<>();
    leaving.stream()
        .filter(each -> each.goal().isSubscribed())
        .forEach(each -> bare.add(each.queue()));
    instances.stream()
        .filter(each -> each.serves() && !runs.contains(each.run()))
        .forEach(each -> bare.remove(each.queue()));
    if (!bare.isEmpty()) {
      throw new Refusal(
          "That would leave " + String.join(" and ", bare) + " with no consumer.", true);
    }
  }
}
