package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.EvidenceQuality;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check.Outcome;
import dev.harrier.reports.summary.Latency;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether work kept moving, and how fast. */
final class FlowChecker implements Checker {
  private static final String FOREIGN =
      " None of them has an id of this run. If that queue holds no work, list it under"
          + " topology.output-queues.";

  @Override
  public List<Ruling> rule(Evidence evidence) {
    return Stream.of(
            evidence.limit(Expectation.PROGRESS_WITHIN).map(limit -> liveness(evidence, limit)),
            gap(evidence),
            percentile(evidence, Expectation.P50, 50),
            percentile(evidence, Expectation.P99, 99),
            percentile(evidence, Expectation.P999, 99.9))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Ruling liveness(Evidence evidence, long limit) {
    Optional<Event.Stalled> stall = evidence.events().of(Event.Stalled.class).findAny();
    EvidenceQuality quality = evidence.quality();
    boolean foreign = stall.isPresent() && onlyForeignMessagesWaited(evidence);
    return Ruling.of(
        Expectation.PROGRESS_WITHIN,
        limit,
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

  private static Optional<Ruling> gap(Evidence evidence) {
    long gap = evidence.timing().longestGapMicros();
    // Without acks there is no gap to find, however long the work waited.
    boolean timed =
        !evidence.autoAcked()
            && evidence.fates().count(Offence.UNTIMED) < evidence.fates().applied();
    return Ruling.atMost(
        evidence,
        Expectation.MAX_GAP,
        gap,
        timed && evidence.quality().whole(),
        "no healthy message was done for " + Words.time(gap) + " while some waited",
        timed
            ? ""
            : "With no acks, Harrier cannot tell when messages were done, so it cannot measure max-gap.");
  }

  private static Optional<Ruling> percentile(
      Evidence evidence, Expectation key, double percentile) {
    Long value = Latency.percentile(evidence.timing().done().total(), percentile);
    if (value == null) {
      String note = "There are too few latency samples to know " + key.key() + ".";
      return evidence
          .limit(key)
          .map(limit -> Ruling.of(key, limit, "unknown", Outcome.UNKNOWN, "", note));
    }
    String clause = key.key() + " latency was " + Words.time(value);
    return Ruling.atMost(evidence, key, value, evidence.quality().whole(), clause, "");
  }
}
