package dev.harrier.harness.fault.step;

import dev.harrier.harness.wire.Exchange;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * What a trace has shown of a step, from which a fault knows how long to wait.
 *
 * @param time how long a message that met no fault took
 * @param afterSettlement whether the ack goes ahead of the step
 * @param healthy whether the message can be finished, so that a retry of it is a wait for its turn
 * @param steps the signatures of the handler's steps
 */
record StepTiming(
    Duration time, boolean afterSettlement, boolean healthy, Set<Exchange.Signature> steps) {

  /** For a fault that is aimed by hand. */
  static final StepTiming UNTRACED = new StepTiming(Duration.ofMillis(250), false, true, Set.of());

  /** How long one delivery may take. The time of a failing message is that of all its attempts. */
  Duration oneDelivery() {
    return Collections.min(List.of(time, healthy ? Duration.ofSeconds(2) : UNTRACED.time()));
  }
}
