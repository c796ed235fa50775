package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shifts a group's work between versions. A queue deals messages to its consumers in turn, so a
 * share of the work is a share of the instances.
 *
 * @param window how long the share is measured for; zero for not at all
 */
public record Canary(Commander commander, Duration window) {
  private static final String NO_CANARY = "There is no canary to roll back.";

  /** A sentence for each thing that was done or found, and whether all was done. */
  public record Result(List<String> lines, boolean complete) {}

  /** Reads {@code 30%} or {@code 30} as 0.3. */
  public static double parseShare(String text) {
    Matcher number = Pattern.compile("(\\d{1,3}(?:\\.\\d+)?)\\s*(%?)").matcher(text.strip());
    double percent = number.matches() ? Double.parseDouble(number.group(1)) : -1;
    // A bare 0.3 could mean either.
    if (percent < 0
        || percent > 100
        || (percent > 0 && percent <= 1 && number.group(2).isEmpty())) {
      throw new IllegalArgumentException("A share is from 0% to 100%, such as 30%.");
    }
    return percent / 100;
  }

  /** Gives a version a share. The group may be left out where only one has that version. */
  public Result give(@Nullable String group, String version, double share)
      throws InterruptedException {
    Snapshot before = commander.fleet().wholeSnapshot();
    String name =
        only(
            groups(before, group, each -> each.version().equals(version)).toList(),
            "No live instance has version " + version + ".");
    return carryOut(
        now -> plan(now, Rollout.naming(now, name, version, share), version, share),
        share,
        "canary " + percent(share));
  }

  /** Gives the work back to the versions that had it before the canary. */
  public Result rollBack(@Nullable String group) throws InterruptedException {
    Snapshot before = commander.fleet().wholeSnapshot();
    List<Rollout> all =
        groups(before, group, each -> true)
            .flatMap(each -> Rollout.read(before, each).stream())
            .toList();
    List<String> open =
        all.stream().filter(each -> !each.wasRolledBack(before)).map(Rollout::group).toList();
    if (open.isEmpty() && !all.isEmpty()) {
      return new Result(
          all.stream()
              .map(
                  each ->
                      "Version %s in %s is already rolled back."
                          .formatted(each.version(), each.group()))
              .toList(),
          true);
    }
    String name = only(open, NO_CANARY);
    return carryOut(
        now -> {
          Rollout rollout = Rollout.read(now, name).orElseThrow(() -> new Refusal(NO_CANARY));
          return plan(now, rollout.updated(now), rollout.version(), 0);
        },
        0,
        "rollback");
  }

  private RolloutPlan plan(Snapshot now, Rollout rollout, String version, double share) {
    return new RolloutPlan(now, rollout, version, share, commander.by(), commander.force());
  }

  private static Stream<String> groups(
      Snapshot now, @Nullable String group, Predicate<Instance> with) {
    return now.instances().stream()
        .filter(with)
        .map(Instance::group)
        .filter(each -> group == null || each.equals(group))
        .distinct();
  }

  private static String only(List<String> groups, String none) {
    if (groups.size() != 1) {
      throw new Refusal(
          groups.isEmpty() ? none : "Name one of the groups " + String.join(" and ", groups) + ".");
    }
    return groups.get(0);
  }

  private Result carryOut(Function<Snapshot, RolloutPlan> planner, double share, String what)
      throws InterruptedException {
    // If another command comes between, the first step is planned again. The last plan counts.
    Deque<RolloutPlan> plans = new ArrayDeque<>();
    CommandResult up =
        commander.apply(
            now -> {
              plans.push(planner.apply(now));
              return plans.element().bringOnline(now, what);
            });
    if (!up.complete()) {
      return new Result(List.of(up.describe(), "No instance was taken off."), false);
    }
    RolloutPlan plan = plans.element();
    CommandResult down = commander.apply(now -> plan.takeOffline(now, what));
    Split split = plan.split();
    List<String> lines = new ArrayList<>();
    lines.add(down.describe());
    lines.add(
        "Version %s: asked %s, and the instance count allows %s (%s of %s)."
            .formatted(
                plan.version(),
                percent(share),
                percent(split.share()),
                split.canary(),
                split.total()));
    if (!window.isZero()) {
      lines.add(measure(plan.group(), plan.version()));
    }
    return new Result(lines, down.complete());
  }

  private String measure(String group, String version) throws InterruptedException {
    Map<String, Presence> first = new HashMap<>();
    commander
        .fleet()
        .snapshot()
        .instances()
        .forEach(each -> first.put(each.run(), each.presence()));
    Thread.sleep(window.toMillis());
    double canary = 0;
    double all = 0;
    for (Instance each : commander.fleet().snapshot().group(group)) {
      Presence from = first.getOrDefault(each.run(), each.presence());
      // Rates, not counts: each instance reports at moments of its own.
      long millis = Duration.between(from.heartbeat(), each.presence().heartbeat()).toMillis();
      double rate =
          millis <= 0 ? 0 : (each.presence().applied() - from.applied()) * 1000.0 / millis;
      all += rate;
      canary += each.version().equals(version) ? rate : 0;
    }
    return all == 0
        ? "Measured nothing: no message was applied meanwhile."
        : "Measured " + percent(canary / all) + " of " + Math.round(all) + " messages a second.";
  }

  private static String percent(double share) {
    return BigDecimal.valueOf(Math.round(share * 1000), 1).stripTrailingZeros().toPlainString()
        + "%";
  }
}
