package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.amqp.InFlightSnapshot;
import java.util.Optional;

/** Kills the target with SIGKILL while it has work, and starts it again. */
record Crash() implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Optional<InFlightSnapshot> inFlight =
        target.broker().whenInFlight(target::kill, injection.aimWithin());
    if (inFlight.isEmpty()) {
      return FaultResult.NOTHING_IN_FLIGHT;
    }
    injection.landed(inFlight.get());
    injection.replace(target, inFlight.get().atMicros());
    return FaultResult.hit("killed", inFlight.get());
  }
}
