package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fleet as {@code status --json} and the console show it. Scripts read it: only add to it. */
public record FleetStatus(int format, List<Group> groups, List<Row> instances) {
  /**
   * A group's totals.
   *
   * @param depth ready messages; null while no instance is subscribed to look
   * @param canary the version that a rollback would take off, if any
   */
  public record Group(
      String group,
      List<String> queues,
      long consuming,
      int instances,
      @Nullable Long depth,
      @Nullable String canary) {}

  /**
   * One instance.
   *
   * @param goal the state that it is heading for
   * @param cpu the cores that its process uses
   */
  public record Row(
      String instance,
      String group,
      String queue,
      String version,
      String state,
      String goal,
      String address,
      long pid,
      int held,
      long applied,
      double handlingMillis,
      double cpu,
      long stalledMillis,
      long heartbeatMillis) {}

  public static FleetStatus of(Fleet fleet) {
    Snapshot now = fleet.snapshot();
    return new FleetStatus(
        1,
        now.instances().stream()
            .map(Instance::group)
            .distinct()
            .map(name -> group(fleet, name, now.group(name)))
            .toList(),
        now.instances().stream().map(FleetStatus::row).toList());
  }

  public static String word(State state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  private static Group group(Fleet fleet, String name, List<Instance> instances) {
    return new Group(
        name,
        instances.stream().map(Instance::queue).distinct().toList(),
        instances.stream().filter(each -> each.presence().state().isSubscribed()).count(),
        instances.size(),
        Snapshot.depths(instances).values().stream().reduce(Long::sum).orElse(null),
        Rollout.read(fleet, name).map(Rollout::version).orElse(null));
  }

  private static Row row(Instance instance) {
    Presence presence = instance.presence();
    return new Row(
        instance.name(),
        instance.group(),
        instance.queue(),
        instance.version(),
        word(presence.state()),
        word(instance.goal()),
        presence.identity().address(),
        presence.identity().pid(),
        presence.held(),
        presence.applied(),
        presence.load().meanHandling().toNanos() / 1e6,
        presence.load().cpu(),
        presence.stalled().toMillis(),
        presence.heartbeat().toEpochMilli());
  }
}
