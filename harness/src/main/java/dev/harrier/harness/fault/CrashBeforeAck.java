package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Caught;
import java.util.Optional;

/**
 * Holds an ack, kills the target and discards the ack. The work is done and the broker delivers it
 * again, so a subject that does not deduplicate repeats an effect.
 */
record CrashBeforeAck() implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Optional<Caught> caught =
        target.broker().meddling().withholdAck(target::kill, attempt.aimWithin());
    if (caught.isEmpty()) {
      return Mark.miss("the target sent no ack, and with auto-ack it never will");
    }
    attempt.landed(caught.get());
    target.broker().network().reset();
    attempt.replace(target, caught.get().atMicros());
    return Mark.hit("ack withheld and process killed", caught.get());
  }
}
