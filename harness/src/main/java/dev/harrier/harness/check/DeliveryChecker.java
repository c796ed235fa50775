package dev.harrier.harness.check;

import dev.harrier.reports.format.Words;
import java.util.List;
import java.util.stream.Stream;

/** Bounds on redelivery, which is legal unless a scenario or a subject says otherwise. */
final class DeliveryChecker implements Checker {
  static final String MAX_DELIVERIES = "max-deliveries";

  @Override
  public List<Ruling> rule(Evidence evidence) {
    long most = evidence.fates().mostDeliveries();
    long again = evidence.fates().redelivered();
    return Stream.concat(
            bound(
                evidence,
                MAX_DELIVERIES,
                most,
                "one message was delivered " + Words.count(most, "time")),
            bound(
                evidence,
                "redelivered",
                again,
                "the broker redelivered " + Words.count(again, "message")))
        .toList();
  }

  private static Stream<Ruling> bound(Evidence evidence, String key, long count, String clause) {
    // A broken stack causes redeliveries of its own, and so does a relay that stands still.
    Trust trust = evidence.trust();
    return evidence.limit(key).stream()
        .map(
            limit ->
                Ruling.of(
                    key,
                    Words.atMost(limit),
                    Words.number(count),
                    Ruling.outcome(count <= limit, trust.whole(), trust.punctual()),
                    clause,
                    ""));
  }
}
