package dev.harrier.harness.check.timeline;

import dev.harrier.harness.check.replay.FaultRecord;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Phase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/**
 * The stretches before, during and after the faults. A message counts where it was done, as on the
 * timeline. "During" lasts until the fault's targets have resumed and every healthy message that
 * was due by then is done, so the messages that a fault delayed count neither before it nor after
 * it.
 */
public final class Phases {
  /** Later faults get no rows of their own in the table of phases. The timeline shows them. */
  private static final int MOST_FAULTS = 12;

  /** One fault that hit. */
  private static final class Disruption {
    private final FaultRecord fault;
    private final long resumedMicros;
    private final Stretch during;
    private final Stretch after;

    /** Whether a message that it delayed was still waiting when the next fault began. */
    private boolean overtaken;

    private Disruption(FaultRecord fault, String name, long nextMicros, long endMicros) {
      this.fault = fault;
      resumedMicros = fault.recoveredMicros(endMicros);
      during = new Stretch("during " + name, fault.startMicros, resumedMicros);
      after = new Stretch("after " + name, resumedMicros, nextMicros);
    }

    /** Makes "during" last until a message that was done at this time, or until the next fault. */
    private void extendTo(long at) {
      if (at >= during.toMicros()) {
        overtaken = at > after.toMicros();
        if (after.fromMicros() < after.toMicros()) {
          during.extendInto(after, Math.min(at + 1, after.toMicros()));
        }
      }
    }

    private Fault.Recovery recovery(LongUnaryOperator toMillis) {
      boolean resumed = fault.resumptions.stream().allMatch(each -> each.doneMicros != null);
      Long resumedAt =
          fault.resumptions.stream()
              .map(each -> each.doneMicros)
              .filter(Objects::nonNull)
              .max(Long::compare)
              .map(toMillis::applyAsLong)
              .orElse(null);
      return new Fault.Recovery(
          resumed ? resumedAt : null,
          toMillis.applyAsLong(during.toMicros()),
          resumed && !overtaken);
    }
  }

  private final List<Disruption> disruptions = new ArrayList<>();
  private final List<Stretch> shown = new ArrayList<>();
  private long lastDueMicros;

  /** How many of the disruptions had begun when the latest message was done. */
  private int begun;

  Phases(List<FaultRecord> faults, long startMicros, long endMicros) {
    List<FaultRecord> hits =
        faults.stream()
            .filter(fault -> fault.hit)
            .sorted(Comparator.comparingLong(fault -> fault.startMicros))
            .toList();
    for (int i = 0; i < hits.size(); i++) {
      FaultRecord fault = hits.get(i);
      String name = fault.kind + (hits.size() > 1 ? " (fault " + (i + 1) + ")" : "");
      long next = i + 1 < hits.size() ? hits.get(i + 1).startMicros : endMicros;
      Disruption disruption = new Disruption(fault, name, next, endMicros);
      disruptions.add(disruption);
      if (i == 0) {
        shown.add(new Stretch("before " + name, startMicros, fault.startMicros));
      }
      if (i < MOST_FAULTS) {
        shown.addAll(List.of(disruption.during, disruption.after));
      }
    }
  }

  void offer(long dueMicros) {
    lastDueMicros = Math.max(lastDueMicros, dueMicros);
  }

  /**
   * @param healthy false for a message that fails on purpose, whose retries are no fault's doing
   * @param timed false under auto-ack, where an ack does not tell when the work was done
   */
  void complete(long at, long latencyMicros, boolean healthy, boolean timed) {
    while (begun < disruptions.size() && disruptions.get(begun).fault.startMicros <= at) {
      begun++;
    }
    long due = at - latencyMicros;
    for (int i = begun - 1; healthy && i >= 0 && due < disruptions.get(i).resumedMicros; i--) {
      disruptions.get(i).extendTo(at);
    }
    for (Stretch stretch : shown) {
      stretch.complete(at, latencyMicros, timed);
    }
  }

  public List<Phase> summarise(LongUnaryOperator toMillis) {
    disruptions.forEach(each -> each.after.trimIdleEnd(lastDueMicros));
    return shown.stream().filter(Stretch::isVisible).map(each -> each.summarise(toMillis)).toList();
  }

  /** A fault as the summary has it, with the end of its "during" as its recovery. */
  public Fault summarise(FaultRecord fault, LongUnaryOperator toMillis) {
    Fault summary = fault.summarise(toMillis);
    return disruptions.stream()
        .filter(each -> each.fault.equals(fault))
        .findAny()
        .map(each -> summary.with(each.recovery(toMillis)))
        .orElse(summary);
  }
}
