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

/** Checks successive samples of a group against the thresholds. No I/O; not thread-safe. */
final class TroubleDetector {
  private static final Duration PEAK_LASTS = Duration.ofMinutes(10);

  /**
   * An instance's recent history.
   *
   * @param consuming how many were consuming when it was last listed
   */
  private record History(
      Instance instance, int sickSamples, long consuming, @Nullable Trouble trouble) {}

  private final Thresholds limits;
  private final Predicate<Instance> announcedStop;
  private Map<String, History> histories = new LinkedHashMap<>();
  private @Nullable Duration backlogSince;
  private int peak;
  private Duration peakAt = Duration.ZERO;

  TroubleDetector(Thresholds limits, Predicate<Instance> announcedStop) {
    this.limits = limits;
    this.announcedStop = announcedStop;
  }

  /** Drops all samples, since after an outage of Redis a healthy instance may look silent. */
  void forget() {
    histories.clear();
    backlogSince = null;
  }

  void forget(Instance instance) {
    histories.remove(instance.run());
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
    update(group);
    Optional<Trouble> backlog = backlog(group, now);
    return histories.values().stream()
        .filter(history -> history.sickSamples() >= limits.samples())
        .flatMap(history -> Stream.ofNullable(history.trouble()))
        .findFirst()
        .or(() -> backlog);
  }

  boolean isWell(Instance instance) {
    return instance.serves() && symptom(instance) == null;
  }

  private void update(List<Instance> group) {
    long consuming = group.stream().filter(Instance::serves).count();
    Map<String, History> next = new LinkedHashMap<>();
    for (Instance each : group) {
      History before = histories.remove(each.run());
      Trouble trouble = symptom(each);
      int streak = before == null ? 0 : before.sickSamples();
      if (each.serves() || (each.isWedged() && each.hasWork())) {
        next.put(
            each.run(), new History(each, trouble == null ? 0 : streak + 1, consuming, trouble));
      }
    }
    // An instance that has died is not listed, nor is a wedged one of the first release. So silence
    // is a symptom too, unless the instance announced its stop or another has replaced it.
    for (History gone : histories.values()) {
      Instance instance = gone.instance();
      if (consuming < gone.consuming() && !announcedStop.test(instance)) {
        Trouble silence = new Trouble(instance.name() + " has gone silent", instance, true);
        next.put(
            instance.run(),
            new History(instance, gone.sickSamples() + 1, gone.consuming(), silence));
      }
    }
    histories = next;
  }

  private @Nullable Trouble symptom(Instance instance) {
    Presence presence = instance.presence();
    Duration handling = presence.load().meanHandling();
    if (instance.isWedged()) {
      return Trouble.wedged(instance, "a handler is stuck");
    }
    if (presence.stalled().compareTo(limits.wedgedAfter()) >= 0) {
      return Trouble.wedged(
          instance, "it has finished nothing for " + presence.stalled().toMillis() + " ms");
    }
    if (limits.cpu() != null && presence.load().cpu() > limits.cpu()) {
      return Trouble.overloaded(instance, "it uses " + presence.load().cpu() + " cores");
    }
    // An idle instance's mean handling time is out of date.
    if (limits.handling() != null
        && presence.held() > 0
        && handling.compareTo(limits.handling()) > 0) {
      return Trouble.overloaded(instance, "a message takes it " + handling.toMillis() + " ms");
    }
    return null;
  }

  private Optional<Trouble> backlog(List<Instance> group, Duration now) {
    long depth = Snapshot.depths(group).values().stream().reduce(0L, Math::max);
    if (limits.backlog() == null || depth <= limits.backlog()) {
      backlogSince = null;
      return Optional.empty();
    }
    backlogSince = requireNonNullElse(backlogSince, now);
    return now.minus(backlogSince).compareTo(limits.backlogFor()) < 0
        ? Optional.empty()
        : Optional.of(
            new Trouble(
                "the backlog is " + depth + ", over its limit of " + limits.backlog(),
                null,
                false));
  }
}
