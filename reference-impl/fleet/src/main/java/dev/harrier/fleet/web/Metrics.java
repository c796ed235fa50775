package dev.harrier.fleet.web;

import dev.harrier.consumer.State;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.fleet.control.Fleet;
import dev.harrier.fleet.control.FleetStatus;
import dev.harrier.fleet.control.Instance;
import dev.harrier.fleet.control.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The fleet in Prometheus's text format. Each scrape reads presence afresh. */
final class Metrics {
  private static final List<String> STATES =
      Stream.concat(
              Stream.of(State.values())
                  .filter(each -> each != State.STOPPED)
                  .map(FleetStatus::word),
              Stream.of(FleetStatus.WEDGED))
          .toList();

  private final StringBuilder text = new StringBuilder();

  private Metrics() {}

  static Reply of(Fleet fleet, Map<String, Integer> expected) {
    Metrics metrics = new Metrics();
    metrics.gauge("expected_consumers", "The consumers that the group should have.");
    expected.forEach((group, count) -> metrics.sample("expected_consumers", count, "group", group));
    int up = 1;
    try {
      metrics.counts(fleet.snapshot(), expected.keySet());
    } catch (UnavailableException e) {
      up = 0; // The counts are left out. Zeros would look like a dead fleet.
    }
    metrics.gauge("redis_up", "Whether presence could be read. If not, there are no counts.");
    metrics.sample("redis_up", up);
    return new Reply(200, "text/plain; version=0.0.4", metrics.text.toString());
  }

  private void counts(Snapshot now, Set<String> expected) {
    Set<String> groups = new TreeSet<>(expected);
    now.instances().forEach(each -> groups.add(each.group()));
    gauge("consumers", "Live instances, by state.");
    for (String group : groups) {
      List<Instance> instances = now.group(group);
      for (String state : STATES) {
        long count = instances.stream().map(FleetStatus::stateOf).filter(state::equals).count();
        sample("consumers", count, "group", group, "state", state);
      }
    }
    gauge("version_consumers", "Subscribed instances, by version.");
    for (String group : groups) {
      Map<String, Integer> versions = new TreeMap<>();
      now.group(group)
          .forEach(each -> versions.merge(each.version(), each.consumes() ? 1 : 0, Integer::sum));
      versions.forEach(
          (version, count) ->
              sample("version_consumers", count, "group", group, "version", version));
    }
    gauge("queue_depth", "Ready messages, as a subscribed instance last saw them.");
    for (String group : groups) {
      Snapshot.depths(now.group(group))
          .forEach((queue, depth) -> sample("queue_depth", depth, "group", group, "queue", queue));
    }
  }

  private void gauge(String name, String help) {
    text.append("# HELP harrier_fleet_" + name + " " + help + "\n");
    text.append("# TYPE harrier_fleet_" + name + " gauge\n");
  }

  private void sample(String name, long value, String... labels) {
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < labels.length; i += 2) {
      String escaped =
          labels[i + 1].replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
      pairs.add(labels[i] + "=\"" + escaped + "\"");
    }
    String set = pairs.isEmpty() ? "" : "{" + String.join(",", pairs) + "}";
    text.append("harrier_fleet_" + name + set + " " + value + "\n");
  }
}
