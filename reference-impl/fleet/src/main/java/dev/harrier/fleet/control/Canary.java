package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    Snapshot now = commander.fleet().snapshot();
    String name =
        only(
            groups(now, group, each -> each.version().equals(version)).toList(),
            "No live instance has version " + version + ".");
    List<Instance> serving = now.group(name).stream().filter(Instance::serves).toList();
    int others = (int) serving.stream().filter(each -> !each.version().equals(version)).count();
    int floor =
        Rollout.read(commander.fleet(), name)
            .filter(earlier -> earlier.version().equals(version))
            .map(earlier -> Math.max(earlier.floor(), others))
            .orElse(others > 0 ? others : Math.max(1, serving.size()));
    return shift(now, new Rollout(name, version, floor), share, "canary " + percent(share));
  }

  /** Gives the work back to the versions that had it before the canary. */
  public Result rollBack(@Nullable String group) throws InterruptedException {
    Fleet fleet = commander.fleet();
    Snapshot now = fleet.snapshot();
    String name =
        only(
            groups(now, group, each -> true)
                .filter(each -> Rollout.read(fleet, each).isPresent())
                .toList(),
            "There is no canary to roll back.");
    return shift(now, Rollout.read(fleet, name).orElseThrow(), 0, "rollback");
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
          groups.isEmpty() ? none : "Name one of the groups " + String.join(" and ", groups) + ".",
          false);
    }
    return groups.get(0);
  }

  private Result shift(Snapshot before, Rollout rollout, double share, String what)
      throws InterruptedException {
    Fleet fleet = commander.fleet();
    RolloutPlan shift = new RolloutPlan(rollout, share, before.group(rollout.group()), commander);
    rollout.write(fleet);
    CommandResult up = fleet.apply(now -> shift.bringOnline(what), commander.patience());
    if (!up.complete()) {
      return new Result(List.of(up.describe(), "No instance was taken off."), false);
    }
    CommandResult down = fleet.apply(now -> shift.takeOffline(now, what), commander.patience());
    Split split = shift.split();
    List<String> lines = new ArrayList<>();
    lines.add(down.describe());
    lines.add(
        "Version %s: asked %s, and the instance count allows %s (%s of %s)."
            .formatted(
                rollout.version(),
                percent(share),
                percent(split.share()),
                split.canary(),
                split.total()));
    if (!window.isZero()) {
      lines.add(measure(rollout));
    }
    return new Result(lines, down.complete());
  }

  private String measure(Rollout rollout) throws InterruptedException {
    Map<String, Presence> first = new HashMap<>();
    commander
        .fleet()
        .snapshot()
        .instances()
        .forEach(each -> first.put(each.run(), each.presence()));
    Thread.sleep(window.toMillis());
    double canary = 0;
    double all = 0;
    for (Instance each : commander.fleet().snapshot().group(rollout.group())) {
      Presence from = first.getOrDefault(each.run(), each.presence());
      // Rates, not counts: each instance reports at moments of its own.
      long millis = Duration.between(from.heartbeat(), each.presence().heartbeat()).toMillis();
      double rate =
          millis <= 0 ? 0 : (each.presence().applied() - from.applied()) * 1000.0 / millis;
      all += rate;
      canary += rollout.includes(each) ? rate : 0;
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
