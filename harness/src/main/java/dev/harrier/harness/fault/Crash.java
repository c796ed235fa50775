package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Caught;
import java.util.Optional;

/** Kills the target with SIGKILL while it has work, and starts it again. */
record Crash() implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Optional<Caught> caught = target.broker().whenInFlight(target::kill, attempt.aimWithin());
    if (caught.isEmpty()) {
      return Mark.NOTHING_IN_FLIGHT;
    }
    attempt.landed(caught.get());
    attempt.replace(target, caught.get().atMicros());
    return Mark.hit("killed", caught.get());
  }
}
