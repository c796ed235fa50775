package dev.harrier.harness.run;

import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.format.Words;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a run has come to rest, and so when a missing effect may be called lost. Seeing
 * every id is not enough, because duplicates come late: the broker must hold nothing, and effects
 * must be quiet. It reads no clock and does no I/O.
 */
final class Quiescence {
  private static final Duration QUIET = Duration.ofSeconds(1);

  /** Effects must be quiet for a handler's time plus twice that as slack, up to this much. */
  private static final Duration LONGEST_SLACK = Duration.ofSeconds(1);

  /** A message in a delay queue is idle by design. */
  private static final Duration DELAY_QUEUE_ALLOWANCE = Duration.ofMinutes(2);

  /** How long effects may go on coming with every queue empty. */
  private static final Duration ENDLESS_EFFECTS = Duration.ofMinutes(10);

  /**
   * The times that a run is held to.
   *
   * @param progress how long nothing may move while work waits
   * @param work a handler's time
   * @param countLag how old the queues' counts can be
   * @param watch the least time from empty queues to the end
   */
  record Limits(Duration progress, Duration work, Duration countLag, Duration watch) {}

  /**
   * The state of the run at one moment.
   *
   * @param deadConnections whether the broker still held a dropped connection open
   * @param completed how many messages have been acknowledged or rejected
   * @param effects a number that changes with each effect
   */
  record Sample(QueueTotals queues, boolean deadConnections, long completed, long effects) {}

  private final Limits limits;
  private final Duration quiet;
  private final LongFunction<Duration> waitForMissing;
  private @Nullable Sample last;
  private long quietSince;
  private long emptySince;
  private long movedAt;
  private long workWaitsSince;
  private long leastWaiting = Long.MAX_VALUE;

  /** Null until the effects have been counted since they last changed. */
  private @Nullable Duration forMissing;

  private Duration forRepeats = Duration.ZERO;

  /**
   * @param waitForMissing is given the number of parked messages, counts the effects, and says how
   *     long to wait for those that are missing; zero if none is
   */
  Quiescence(Limits limits, long nowMicros, LongFunction<Duration> waitForMissing) {
    this.limits = limits;
    this.waitForMissing = waitForMissing;
    Duration slack = Collections.min(List.of(limits.work().multipliedBy(2), LONGEST_SLACK));
    quiet = QUIET.plus(limits.work()).plus(slack).plus(limits.countLag());
    quietSince = nowMicros;
    emptySince = nowMicros;
    movedAt = nowMicros;
    workWaitsSince = nowMicros;
  }

  /** How the run ended, once it has. */
  List<Event> next(long now, Sample sample) {
    observe(now, sample);
    if (!past(now, quietSince, quiet)) {
      return standstill(now, sample.queues());
    }
    if (forMissing == null) {
      forMissing = waitForMissing.apply(sample.queues().parked());
    }
    if (!past(now, quietSince, quiet.plus(Collections.max(List.of(forMissing, forRepeats))))
        || !past(now, emptySince, limits.watch())) {
      return List.of();
    }
    return forMissing.isZero()
        ? List.of(new Event.Settled())
        : List.of(
            new Event.Note(
                "Some effects were still missing after Harrier had waited for "
                    + Words.time(now - quietSince)
                    + ". If the service makes them later than that, set effects.lag."),
            new Event.Settled());
  }

  private void observe(long now, Sample sample) {
    long waiting = sample.queues().waiting();
    boolean busy = waiting > 0 || sample.deadConnections();
    boolean newEffects = last != null && sample.effects() != last.effects();
    if (newEffects && !busy && past(now, quietSince, quiet)) {
      // Effects after such a pause come from a periodic job, whose next round may repeat them.
      Duration twoPauses = Duration.ofNanos((now - quietSince) * 2000);
      forRepeats = Collections.min(List.of(twoPauses, EffectLag.POLLER));
    }
    if (busy || newEffects) {
      quietSince = now;
      forMissing = null;
    }
    if (busy) {
      emptySince = now;
    }
    if (sample.deadConnections()
        || waiting < leastWaiting
        || (last != null && sample.completed() > last.completed())) {
      movedAt = now;
    }
    if (sample.queues().work() == 0) {
      workWaitsSince = now;
    }
    leastWaiting = Math.min(leastWaiting, waiting);
    last = sample;
  }

  private List<Event> standstill(long now, QueueTotals queues) {
    Duration budget = limits.progress().plus(limits.countLag());
    boolean stuck = past(now, movedAt, budget) && past(now, workWaitsSince, budget);
    if (queues.waiting() > 0
        && (stuck || past(now, movedAt, limits.progress().plus(DELAY_QUEUE_ALLOWANCE)))) {
      return List.of(new Event.Stalled(now - movedAt, queues.where()));
    }
    if (queues.waiting() == 0
        && past(now, movedAt, limits.progress().plus(limits.watch()).plus(ENDLESS_EFFECTS))) {
      return List.of(
          new Event.Doubt(
              Event.Scope.EVIDENCE,
              "New effects kept appearing after every queue was empty, so the run never settled."));
    }
    return List.of();
  }

  private static boolean past(long now, long sinceMicros, Duration time) {
    return now - sinceMicros >= time.toNanos() / 1000;
  }
}
