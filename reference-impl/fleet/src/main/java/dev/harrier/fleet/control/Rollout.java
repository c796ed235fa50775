package dev.harrier.fleet.control;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.consumer.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * A group's latest canary, and what had the work before it. A stored format: only add to it.
 *
 * <p>It is a field of the hash of orders, so it is written with them and restored with them.
 * Whether it has ended is not stored but read from the orders, which older tools write too.
 *
 * @param version the canary
 * @param floor how many instances are to consume, at the least
 * @param baseline the versions that had the work, and how many instances of each
 * @param hadWork the names of those instances
 * @param reserve the names of the baseline's instances that were offline
 * @param orderedOn the baseline's versions that had a standing order to consume
 */
@JsonIgnoreProperties(ignoreUnknown = true)
record Rollout(
    String group,
    String version,
    int floor,
    Map<String, Integer> baseline,
    Set<String> hadWork,
    Set<String> reserve,
    Set<String> orderedOn) {

  /** The command's name in a rollout's orders. A later rollout may undo these, and no others. */
  static final String COMMAND = "canary";

  private static final ObjectMapper JSON = new ObjectMapper();

  /** The record for giving a version a share: the one in progress, or else a new one. */
  static Rollout naming(Snapshot now, String group, String version, double share) {
    return read(now, group)
        .filter(earlier -> earlier.goesOnWith(now, version))
        .map(
            earlier ->
                share == 0 || earlier.baseline.containsKey(version)
                    ? earlier
                    : earlier.with(version))
        .orElseGet(() -> begin(now, group, version))
        .updated(now);
  }

  private boolean goesOnWith(Snapshot now, String named) {
    boolean baselineReplaced =
        versions(now, group, each -> baseline.containsKey(each.version())).isEmpty()
            && !versions(now, group, each -> each.hasWork() && !each.version().equals(named))
                .isEmpty();
    return !baseline.isEmpty()
        && !baselineReplaced
        && !wasRolledBack(now)
        && (named.equals(version) || !wasPromoted(now));
  }

  private Rollout with(String canary) {
    return new Rollout(group, canary, floor, baseline, hadWork, reserve, orderedOn);
  }

  private static Rollout begin(Snapshot now, String group, String version) {
    Set<String> others =
        versions(now, group, each -> each.hasWork() && !now.isExcluded(group, each.version()));
    others.remove(version);
    long alone = others.isEmpty() ? now.group(group).stream().filter(Instance::serves).count() : 0;
    Set<String> orderedOn = new TreeSet<>(others);
    orderedOn.removeIf(
        each ->
            now.versionOrder(group, each)
                .filter(o -> o.goal().isSubscribed() && o.wakes())
                .isEmpty());
    return uncounted(group, version, (int) Math.max(1, alone), others, orderedOn);
  }

  private static Rollout uncounted(
      String group, String version, int floor, Set<String> versions, Set<String> orderedOn) {
    Map<String, Integer> baseline = new TreeMap<>();
    versions.forEach(each -> baseline.put(each, 0));
    return new Rollout(group, version, floor, baseline, Set.of(), Set.of(), orderedOn);
  }

  /** Adds the baseline's instances that it has not seen before, as they are now. */
  Rollout updated(Snapshot now) {
    Set<String> had = new TreeSet<>(hadWork);
    Set<String> spare = new TreeSet<>(reserve);
    Map<String, Integer> counts = new TreeMap<>();
    for (Instance each : now.group(group)) {
      if (baseline.containsKey(each.version()) && !spare.contains(each.name())) {
        (each.hasWork() || had.contains(each.name()) ? had : spare).add(each.name());
        counts.merge(each.version(), each.hasWork() ? 1 : 0, Integer::sum);
      }
    }
    baseline.forEach((each, count) -> counts.merge(each, count, Math::max));
    int total = counts.values().stream().mapToInt(count -> count).sum();
    return new Rollout(group, version, Math.max(floor, total), counts, had, spare, orderedOn);
  }

  boolean wasRolledBack(Snapshot now) {
    return now.isExcluded(group, version)
        && !versions(now, group, Instance::hasWork).contains(version);
  }

  boolean wasPromoted(Snapshot now) {
    Set<String> working = versions(now, group, Instance::hasWork);
    return baseline.keySet().stream()
        .allMatch(
            each ->
                !working.contains(each)
                    && now.versionOrder(group, each)
                        .filter(o -> o.goal() == State.OFFLINE)
                        .isPresent());
  }

  /** The versions that consume now, and would not after a rollback. */
  List<String> stoppedByRollback(Snapshot now) {
    return List.copyOf(
        versions(now, group, each -> each.hasWork() && !baseline.containsKey(each.version())));
  }

  static Set<String> versions(Snapshot now, String group, Predicate<Instance> filter) {
    return now.group(group).stream()
        .filter(filter)
        .map(Instance::version)
        .collect(toCollection(TreeSet::new));
  }

  /** A hash with only the version and the floor, which is all that the first release knows. */
  static String canaryKey(String group) {
    return "harrier:canary:v1:" + group;
  }

  /** The first release leaves {@code recorded} alone, which shows when it has begun a canary. */
  Map<String, String> canaryFields() {
    return Map.of("version", version, "floor", "" + floor, "recorded", version);
  }

  static String field(String group) {
    return "ROLLOUT:v1:" + group;
  }

  String text() {
    return JSON.valueToTree(this).toString();
  }

  static Optional<Rollout> read(Snapshot now, String group) {
    Map<String, String> key = now.canaryKeys().getOrDefault(group, Map.of());
    String canary = key.get("version");
    String text = now.stored().fields().get(field(group));
    if (canary != null && (text == null || !canary.equals(key.getOrDefault("recorded", canary)))) {
      return Optional.of(
          infer(now, group, canary, Integer.parseInt(key.getOrDefault("floor", "1"))));
    }
    try {
      return text == null
          ? Optional.empty()
          : Optional.of(JSON.readValue(text.substring(text.indexOf('&') + 1), Rollout.class));
    } catch (JsonProcessingException unreadable) {
      return Optional.empty(); // The next canary replaces it.
    }
  }

  /** The first release stored no baseline, so it is taken from the fleet where that is clear. */
  private static Rollout infer(Snapshot now, String group, String canary, int floor) {
    boolean promoted =
        now.versionOrder(group, canary)
            .filter(order -> order.goal().isSubscribed() && order.command().equals(COMMAND))
            .isPresent();
    Set<String> others = versions(now, group, each -> !promoted && each.hasWork());
    others.remove(canary);
    if (others.isEmpty()) {
      others = versions(now, group, each -> now.isExcluded(group, each.version()) == promoted);
      others.remove(canary);
      others = others.size() == 1 ? others : Set.of();
    }
    return uncounted(group, canary, floor, others, others);
  }
}
