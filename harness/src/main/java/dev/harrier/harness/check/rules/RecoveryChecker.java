package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.FaultRecord;
import dev.harrier.harness.check.replay.FaultRecord.Resumption;
import dev.harrier.harness.check.replay.FaultRecord.Wait;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The deadlines that follow a fault. The slowest recovery of the run is the one judged. */
final class RecoveryChecker implements Checker {
  @Override
  public List<Ruling> rule(Evidence evidence) {
    List<Wait> resumptions = new ArrayList<>();
    List<Wait> holdings = new ArrayList<>();
    for (FaultRecord fault : evidence.faults()) {
      resumptions.addAll(fault.resumptions);
      holdings.addAll(fault.holdings);
    }
    return Stream.of(
            deadline(evidence, Expectation.RESUMES_WITHIN, resumptions),
            deadline(evidence, Expectation.HELD_DONE_WITHIN, holdings)
                .or(() -> nothingHeld(evidence)),
            relisting(evidence))
        .flatMap(Optional::stream)
        .toList();
  }

  /** With auto-ack the wire cannot tell what a target held. */
  private static Optional<Ruling> nothingHeld(Evidence evidence) {
    Expectation key = Expectation.HELD_DONE_WITHIN;
    return evidence
        .limit(key)
        .filter(limit -> evidence.events().has(Event.Held.class) && !evidence.autoAcked())
        .map(limit -> Ruling.of(key, limit, "none was held", Outcome.HELD, "", ""));
  }

  private static Optional<Ruling> deadline(Evidence evidence, Expectation key, List<Wait> waits) {
    long end = evidence.events().endMicros();
    return evidence
        .limit(key)
        .flatMap(
            limit ->
                waits.stream()
                    .max(
                        Comparator.<Wait, Boolean>comparing(wait -> late(wait, end, limit))
                            .thenComparing(wait -> wait.doneMicros == null)
                            .thenComparingLong(wait -> waited(wait, end)))
                    .map(worst -> rule(evidence, key, worst, limit)));
  }

  private static Ruling rule(Evidence evidence, Expectation key, Wait worst, long limit) {
    long end = evidence.events().endMicros();
    String waited = Words.time(waited(worst, end));
    boolean done = worst.doneMicros != null;
    boolean met = done && waited(worst, end) <= limit;
    boolean late = late(worst, end, limit);
    Outcome outcome = Ruling.outcome(met, true, late && evidence.quality().punctual());
    String clause =
        worst instanceof Resumption resumption
            ? resumption.instance + (done ? " resumed only after " : " had not resumed after ")
            : "the messages held at the fault were "
                + (done ? "done only after " : "not done after ");
    String note =
        met || late
            ? ""
            : "Too few messages, or too little time, followed the fault to show a recovery.";
    return Ruling.of(
        key,
        limit,
        done ? waited : "not after " + waited,
        outcome,
        clause + waited + " (limit " + Words.time(limit) + ")",
        note);
  }

  private static boolean late(Wait wait, long end, long limit) {
    return waited(wait, end) > limit
        && (!(wait instanceof Resumption resumption) || resumption.hadWorkWithin(limit));
  }

  private static long waited(Wait wait, long end) {
    return (wait.doneMicros == null ? end : wait.doneMicros) - wait.sinceMicros;
  }

  private static Optional<Ruling> relisting(Evidence evidence) {
    Expectation key = Expectation.LISTED_WITHIN;
    return evidence
        .events()
        .of(Event.Relisted.class)
        .max(
            Comparator.<Event.Relisted, Boolean>comparing(each -> !each.all())
                .thenComparingLong(Event.Relisted::micros))
        .flatMap(slowest -> evidence.limit(key).map(limit -> rule(evidence, slowest, limit)));
  }

  private static Ruling rule(Evidence evidence, Event.Relisted slowest, long limit) {
    boolean late = slowest.micros() > limit;
    return Ruling.of(
        Expectation.LISTED_WITHIN,
        limit,
        (slowest.all() ? "" : "not after ") + Words.time(slowest.micros()),
        Ruling.outcome(slowest.all() && !late, true, late && evidence.quality().punctual()),
        "the fleet was not listed again within " + Words.time(limit),
        "");
  }
}
