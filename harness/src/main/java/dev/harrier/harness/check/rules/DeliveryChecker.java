package dev.harrier.harness.check.rules;

import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Bounds on redelivery, which is legal unless a scenario or a subject says otherwise. */
final class DeliveryChecker implements Checker {

  @Override
  public List<Ruling> rule(Evidence evidence) {
    // Each hop after the first takes a delivery of its own.
    long laterHops = Math.max(0, evidence.events().services().size() - 1);
    long most = Math.max(0, evidence.fates().mostDeliveries() - laterHops);
    long again = evidence.fates().redelivered();
    // A broken stack causes redeliveries of its own, and so does a relay that stands still.
    boolean whole = evidence.quality().whole();
    String mostClause = "one message was delivered " + Words.count(most, "time");
    String againClause = "the broker redelivered " + Words.count(again, "message");
    return Stream.of(
            Ruling.atMost(evidence, Expectation.MAX_DELIVERIES, most, whole, mostClause, ""),
            Ruling.atMost(evidence, Expectation.REDELIVERED, again, whole, againClause, ""))
        .flatMap(Optional::stream)
        .toList();
  }
}
