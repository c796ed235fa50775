package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.EvidenceQuality;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import java.util.List;
import java.util.stream.Stream;

/** Bounds on redelivery, which is legal unless a scenario or a subject says otherwise. */
final class DeliveryChecker implements Checker {

  @Override
  public List<Ruling> rule(Evidence evidence) {
    long most = evidence.fates().mostDeliveries();
    long again = evidence.fates().redelivered();
    return Stream.concat(
            bound(
                evidence,
                Expectation.MAX_DELIVERIES,
                most,
                "one message was delivered " + Words.count(most, "time")),
            bound(
                evidence,
                Expectation.REDELIVERED,
                again,
                "the broker redelivered " + Words.count(again, "message")))
        .toList();
  }

  private static Stream<Ruling> bound(
      Evidence evidence, Expectation key, long count, String clause) {
    // A broken stack causes redeliveries of its own, and so does a relay that stands still.
    EvidenceQuality quality = evidence.quality();
    return evidence.limit(key).stream()
        .map(
            limit ->
                Ruling.of(
                    key,
                    Words.atMost(limit),
                    Words.number(count),
                    Ruling.outcome(count <= limit, quality.whole(), quality.punctual()),
                    clause,
                    ""));
  }
}
