package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The fleet as {@code status --json} and the console show it. Scripts read it: only add to it.
 *
 * @param partial whether Redis started or failed over so lately that instances may be missing
 */
public record FleetStatus(
    int format, List<Group> groups, List<Row> instances, List<Silent> silent, boolean partial) {
  /** What stands for the state of an instance that is subscribed and whose handlers are stuck. */
  public static final String WEDGED = "wedged";

  private static final Duration STALLED = Duration.ofSeconds(5);

  /**
   * A group's totals.
   *
   * @param depth ready messages; null while no instance is subscribed to look
   * @param canary the version on trial; null once it is rolled back or has all the work
   * @param rollbackRestores the versions that a rollback would give the work to
   * @param rollbackStops the versions that a rollback would take offline
   * @param excluded the listed versions that stay offline until they are named
   * @param problems a sentence for each thing that is wrong
   */
  public record Group(
      String group,
      List<String> queues,
      long consuming,
      int instances,
      @Nullable Long depth,
      @Nullable String canary,
      List<String> rollbackRestores,
      List<String> rollbackStops,
      List<String> excluded,
      List<String> problems) {}

  /**
   * One instance.
   *
   * @param goal the state that it is heading for
   * @param cpu the cores that its process uses
   * @param problem why it cannot work, or empty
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
      long heartbeatMillis,
      String problem) {}

  /** An instance that has dropped out of presence without stopping. */
  public record Silent(String instance, String group, long heartbeatMillis) {}

  /** {@code expected} is how many consumers each group should have, where that is known. */
  public static FleetStatus of(Fleet fleet, Map<String, Integer> expected) {
    boolean partial = !fleet.untilRelisted().isZero();
    Snapshot now = fleet.snapshot();
    List<Silent> silent = SilentInstances.find(fleet.roster(), now);
    Set<String> names = new TreeSet<>(expected.keySet());
    now.instances().forEach(each -> names.add(each.group()));
    silent.forEach(each -> names.add(each.group()));
    List<Group> groups = new ArrayList<>();
    for (String name : names) {
      long gone = silent.stream().filter(each -> each.group().equals(name)).count();
      groups.add(group(now, name, problems(now.group(name), gone, expected.getOrDefault(name, 0))));
    }
    return new FleetStatus(
        1, groups, now.instances().stream().map(FleetStatus::row).toList(), silent, partial);
  }

  public static String word(State state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  public static String stateOf(Instance instance) {
    return instance.isWedged() ? WEDGED : word(instance.presence().state());
  }

  private static Group group(Snapshot now, String name, List<String> problems) {
    List<Instance> instances = now.group(name);
    Optional<Rollout> trial =
        Rollout.read(now, name).filter(each -> !each.wasRolledBack(now) && !each.wasPromoted(now));
    return new Group(
        name,
        instances.stream().map(Instance::queue).distinct().toList(),
        count(instances, Instance::consumes),
        instances.size(),
        Snapshot.depths(instances).values().stream().reduce(Long::sum).orElse(null),
        trial.map(Rollout::version).orElse(null),
        trial.map(each -> List.copyOf(each.baseline().keySet())).orElse(List.of()),
        trial.map(each -> each.stoppedByRollback(now)).orElse(List.of()),
        List.copyOf(Rollout.versions(now, name, each -> now.isExcluded(name, each.version()))),
        problems);
  }

  private static List<String> problems(List<Instance> instances, long silent, int expected) {
    List<String> problems = new ArrayList<>();
    long consuming = count(instances, Instance::consumes);
    Set<String> unread = new TreeSet<>();
    instances.forEach(each -> unread.add(each.queue()));
    instances.stream().filter(Instance::consumes).forEach(each -> unread.remove(each.queue()));
    if (consuming == 0) {
      problems.add("No instance is consuming.");
    } else if (!unread.isEmpty()) {
      problems.add("No instance consumes from " + String.join(" or ", unread) + ".");
    }
    if (consuming < expected) {
      problems.add(consuming + " of the expected " + expected + " are consuming.");
    }
    List<Instance> others = instances.stream().filter(each -> !each.isWedged()).toList();
    addCount(problems, instances.size() - others.size(), "wedged");
    addCount(
        problems,
        count(others, each -> each.presence().stalled().compareTo(STALLED) >= 0),
        "stalled");
    addCount(
        problems,
        count(others, each -> !each.heartbeat().problem().isEmpty()),
        "reporting a problem");
    addCount(problems, silent, "silent");
    return problems;
  }

  private static void addCount(List<String> problems, long count, String what) {
    if (count > 0) {
      problems.add(count + (count == 1 ? " instance is " : " instances are ") + what + ".");
    }
  }

  private static long count(List<Instance> instances, Predicate<Instance> filter) {
    return instances.stream().filter(filter).count();
  }

  private static Row row(Instance instance) {
    Presence presence = instance.presence();
    String problem = instance.heartbeat().problem();
    return new Row(
        instance.name(),
        instance.group(),
        instance.queue(),
        instance.version(),
        stateOf(instance),
        word(instance.goal()),
        presence.identity().address(),
        presence.identity().pid(),
        presence.held(),
        presence.applied(),
        presence.load().meanHandling().toNanos() / 1e6,
        presence.load().cpu(),
        presence.stalled().toMillis(),
        presence.heartbeat().toEpochMilli(),
        ErrorText.withoutClassNames(problem));
  }
}
