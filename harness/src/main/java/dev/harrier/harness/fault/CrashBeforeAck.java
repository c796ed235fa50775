package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Caught;
import dev.harrier.harness.wire.Link;
import java.util.Optional;

/**
 * Holds an ack, kills the target and discards the ack. The work is done and the broker delivers it
 * again, so a subject that does not deduplicate repeats an effect.
 */
record CrashBeforeAck() implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    long began = attempt.now();
    Optional<Caught> caught =
        target.broker().meddling().withholdAck(target::kill, attempt.aimWithin());
    if (caught.isEmpty()) {
      return whyNoAck(target.broker(), began);
    }
    attempt.landed(caught.get());
    target.broker().network().reset();
    attempt.replace(target, caught.get().atMicros());
    return Mark.hit("ack withheld and process killed", caught.get());
  }

  private static Mark whyNoAck(Link link, long sinceMicros) {
    if (link.autoAck()) {
      return Mark.miss("the target uses auto-ack, so it has no ack to hold");
    }
    return link.lastWorkMicros().orElse(Long.MIN_VALUE) < sinceMicros
            && link.held().held().isEmpty()
        ? Mark.NOTHING_IN_FLIGHT
        : Mark.miss("the target was given messages, and acknowledged none of them");
  }
}
