package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Caught;
import java.util.Optional;

/** Asks the target to stop while it has work, and replaces it once it has gone. */
record Restart() implements InstanceFault {
  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Optional<Caught> caught = target.broker().whenInFlight(target::askToStop, attempt.aimWithin());
    if (caught.isEmpty()) {
      return Mark.NOTHING_IN_FLIGHT;
    }
    attempt.landed(caught.get());
    attempt.record(target.awaitStop(caught.get().atMicros()));
    attempt.replace(target, caught.get().atMicros());
    return Mark.hit("asked to stop", caught.get());
  }
}
