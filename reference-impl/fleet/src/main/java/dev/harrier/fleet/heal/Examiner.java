package dev.harrier.fleet.heal;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.Presence;
import dev.harrier.fleet.control.Instance;
import dev.harrier.fleet.control.Snapshot;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the rules to one look at a group after another. No I/O; not thread-safe. */
final class Examiner {
  private static final Duration PEAK_LASTS = Duration.ofMinutes(10);

  /**
   * An instance's recent history.
   *
   * @param company how many were consuming when it was last listed
   */
  private record Chart(
      Instance instance, int sickSamples, long company, @Nullable Trouble trouble) {}

  private final Rules rules;
  private final Predicate<Instance> tookLeave;
  private Map<String, Chart> charts = new LinkedHashMap<>();
  private @Nullable Duration backlogSince;
  private int peak;
  private Duration peakAt = Duration.ZERO;

  Examiner(Rules rules, Predicate<Instance> tookLeave) {
    this.rules = rules;
    this.tookLeave = tookLeave;
  }

  /** Drops all that was seen: after a gap it may say more about Redis than about the group. */
  void forget() {
    charts.clear();
    backlogSince = null;
  }

  void forget(Instance instance) {
    charts.remove(instance.run());
  }

  /** The most processes lately listed at once. One that is sick may be unlisted, yet running. */
  int processes() {
    return peak;
  }

  /** {@code now} is on any monotonic clock. */
  Optional<Trouble> examine(List<Instance> group, Duration now) {
    if (group.isEmpty()) {
      forget(); // Whether they are dead or cannot reach Redis, presence cannot tell.
      return Optional.empty();
    }
    int processes = (int) group.stream().map(Instance::process).distinct().count();
    if (processes >= peak || now.minus(peakAt).compareTo(PEAK_LASTS) > 0) {
      peak = processes;
      peakAt = now;
    }
    chart(group);
    Optional<Trouble> backlog = backlog(group, now);
    return charts.values().stream()
        .filter(chart -> chart.sickSamples() >= rules.samples())
        .flatMap(chart -> Stream.ofNullable(chart.trouble()))
        .findFirst()
        .or(() -> backlog);
  }

  boolean isWell(Instance instance) {
    return instance.serves() && symptom(instance) == null;
  }

  private void chart(List<Instance> group) {
    long company = group.stream().filter(Instance::serves).count();
    Map<String, Chart> next = new LinkedHashMap<>();
    for (Instance each : group) {
      Chart before = charts.remove(each.run());
      Trouble trouble = symptom(each);
      int streak = before == null ? 0 : before.sickSamples();
      if (each.serves()) {
        next.put(each.run(), new Chart(each, trouble == null ? 0 : streak + 1, company, trouble));
      }
    }
    // The library stops the heartbeat of a wedged instance, so silence is a symptom too, unless
    // the instance took its leave or another has taken its place.
    for (Chart gone : charts.values()) {
      Instance instance = gone.instance();
      if (company < gone.company() && !tookLeave.test(instance)) {
        Trouble silence = new Trouble(instance.name() + " has gone silent", instance, true);
        next.put(
            instance.run(), new Chart(instance, gone.sickSamples() + 1, gone.company(), silence));
      }
    }
    charts = next;
  }

  private @Nullable Trouble symptom(Instance instance) {
    Presence presence = instance.presence();
    Duration handling = presence.load().meanHandling();
    if (presence.stalled().compareTo(rules.wedgedAfter()) >= 0) {
      return new Trouble(
          instance.name()
              + " is wedged: it has finished nothing for "
              + presence.stalled().toMillis()
              + " ms",
          instance,
          true);
    }
    if (rules.cpu() != null && presence.load().cpu() > rules.cpu()) {
      return new Trouble(
          instance.name() + " is overloaded: it uses " + presence.load().cpu() + " cores",
          instance,
          false);
    }
    // An idle instance's mean is only a memory.
    if (rules.handling() != null
        && presence.held() > 0
        && handling.compareTo(rules.handling()) > 0) {
      return new Trouble(
          instance.name() + " is overloaded: a message takes it " + handling.toMillis() + " ms",
          instance,
          false);
    }
    return null;
  }

  private Optional<Trouble> backlog(List<Instance> group, Duration now) {
    long depth = Snapshot.depths(group).values().stream().reduce(0L, Math::max);
    if (rules.backlog() == null || depth <= rules.backlog()) {
      backlogSince = null;
      return Optional.empty();
    }
    backlogSince = requireNonNullElse(backlogSince, now);
    return now.minus(backlogSince).compareTo(rules.backlogFor()) < 0
        ? Optional.empty()
        : Optional.of(
            new Trouble(
                "the backlog is " + depth + ", over its limit of " + rules.backlog(), null, false));
  }
}
