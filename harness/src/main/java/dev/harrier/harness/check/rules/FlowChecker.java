package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.EvidenceQuality;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check.Outcome;
import dev.harrier.reports.summary.Latency;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether work kept moving, and how fast. */
final class FlowChecker implements Checker {
  private static final String FOREIGN =
      " None of them has an id of this run. If that queue holds no work, list it under"
          + " topology.output-queues.";

  @Override
  public List<Ruling> rule(Evidence evidence) {
    List<Ruling> rulings = new ArrayList<>();
    evidence
        .limit(Expectation.PROGRESS_WITHIN)
        .ifPresent(limit -> rulings.add(liveness(evidence, limit)));
    evidence.limit(Expectation.MAX_GAP).ifPresent(limit -> rulings.add(gap(evidence, limit)));
    percentile(evidence, Expectation.P50, 50).ifPresent(rulings::add);
    percentile(evidence, Expectation.P99, 99).ifPresent(rulings::add);
    percentile(evidence, Expectation.P999, 99.9).ifPresent(rulings::add);
    return rulings;
  }

  private static Ruling liveness(Evidence evidence, long limit) {
    Optional<Event.Stalled> stall = evidence.events().of(Event.Stalled.class).findAny();
    EvidenceQuality quality = evidence.quality();
    boolean foreign = stall.isPresent() && onlyForeignMessagesWaited(evidence);
    return Ruling.of(
        Expectation.PROGRESS_WITHIN,
        Words.time(limit),
        stall
            .map(each -> "none for " + Words.time(each.idleMicros()))
            .orElse(quality.settled() ? "settled" : "did not settle"),
        Ruling.outcome(stall.isEmpty(), quality.settled(), quality.punctual() && !foreign),
        "nothing moved for " + Words.time(limit) + " while work waited",
        stall.map(Event.Stalled::waiting).orElse("") + (foreign ? FOREIGN : ""));
  }

  private static boolean onlyForeignMessagesWaited(Evidence evidence) {
    boolean workQueueEmpty =
        evidence
            .events()
            .of(Event.Depth.class)
            .reduce((earlier, later) -> later)
            .filter(depth -> depth.ready() + depth.unacknowledged() == 0)
            .isPresent();
    return workQueueEmpty
        && evidence.quality().unidentified() > 0
        && evidence.fates().count(Offence.REMAINING) + evidence.fates().count(Offence.LEFTOVER)
            == 0;
  }

  private static Ruling gap(Evidence evidence, long limit) {
    long gap = evidence.timing().longestGapMicros();
    // Without acks there is no gap to find, however long the work waited.
    boolean timed =
        !evidence.autoAcked()
            && evidence.fates().count(Offence.UNTIMED) < evidence.fates().applied();
    return Ruling.of(
        Expectation.MAX_GAP,
        Words.time(limit),
        Words.time(gap),
        Ruling.outcome(
            gap <= limit, timed && evidence.quality().whole(), evidence.quality().punctual()),
        "no healthy message was done for " + Words.time(gap) + " while some waited",
        timed ? "" : "No ack tells when a message was done, so max-gap cannot be known.");
  }

  private static Optional<Ruling> percentile(
      Evidence evidence, Expectation key, double percentile) {
    Long value = Latency.percentile(evidence.timing().done().total(), percentile);
    EvidenceQuality quality = evidence.quality();
    String unknown = "There are too few latency samples to know " + key.key() + ".";
    return evidence
        .limit(key)
        .map(
            limit ->
                value == null
                    ? Ruling.of(key, Words.time(limit), "unknown", Outcome.UNKNOWN, "", unknown)
                    : Ruling.of(
                        key,
                        Words.time(limit),
                        Words.time(value),
                        Ruling.outcome(value <= limit, quality.whole(), quality.punctual()),
                        key.key() + " latency was " + Words.time(value),
                        ""));
  }
}
