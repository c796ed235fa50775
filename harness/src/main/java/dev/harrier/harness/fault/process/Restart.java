package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.util.Optional;

/** Asks the target to stop while it has work, and replaces it once it has gone. */
record Restart() implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Optional<InFlightSnapshot> inFlight =
        target.broker().whenInFlight(target::askToStop, injection.aimWithin());
    if (inFlight.isEmpty()) {
      return FaultResult.NOTHING_IN_FLIGHT;
    }
    injection.landed(inFlight.get());
    injection.record(target.awaitStop(inFlight.get().atMicros()));
    injection.replace(target, inFlight.get().atMicros());
    return FaultResult.hit("asked to stop", inFlight.get());
  }
}
