package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.stack.Lane.Direction;
import dev.harrier.harness.wire.Caught;
import java.util.Optional;

/** Freezes the target's broker connections for good and tells neither side. New ones work. */
record SilentDrop() implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Optional<Caught> caught = target.broker().dropSilently(Direction.BOTH, attempt.aimWithin());
    if (caught.isEmpty()) {
      return Mark.NOTHING_IN_FLIGHT;
    }
    attempt.landed(caught.get());
    attempt.expectResume(target, caught.get().atMicros());
    return Mark.hit("connections frozen", caught.get());
  }
}
