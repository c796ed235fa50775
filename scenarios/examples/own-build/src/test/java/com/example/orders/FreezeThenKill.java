package com.example.orders;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.instance.Instance;
import java.time.Duration;

/** The process hangs in mid-work, until a liveness probe has it killed and replaced. */
record FreezeThenKill(Duration lasts) implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    var inFlight = target.broker().whenInFlight(() -> target.pause(true), injection.aimWithin());
    if (inFlight.isEmpty()) {
      return FaultResult.NOTHING_IN_FLIGHT;
    }
    injection.landed(inFlight.get());
    Thread.sleep(lasts.toMillis());
    target.kill();
    injection.replace(target, injection.now());
    return FaultResult.hit("frozen and killed", inFlight.get());
  }
}
