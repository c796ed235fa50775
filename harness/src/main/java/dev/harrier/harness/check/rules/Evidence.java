package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.EvidenceQuality;
import dev.harrier.harness.check.replay.Fates;
import dev.harrier.harness.check.replay.FaultRecord;
import dev.harrier.harness.check.replay.OrderCoverage;
import dev.harrier.harness.check.replay.Shares;
import dev.harrier.harness.check.timeline.Timing;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.harness.ledger.Header;
import java.util.List;
import java.util.Optional;

/**
 * All that the checkers may look at.
 *
 * @param watchedMicros from the last ack to the end of the run
 */
public record Evidence(
    Header header,
    Events events,
    Fates fates,
    boolean autoAcked,
    long watchedMicros,
    List<FaultRecord> faults,
    List<Shares.Window> shares,
    Timing timing,
    OrderCoverage order,
    EvidenceQuality quality) {

  public Optional<Long> limit(Expectation expectation) {
    return Optional.ofNullable(header.limits().get(expectation.key()));
  }
}
