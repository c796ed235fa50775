package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import java.time.Duration;

/** Ends the target's broker connections with RST. New ones work. */
record Reset() implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Runnable reset = target.broker().network()::reset;
    return TimedFault.run(target, injection, "connections reset", reset, Duration.ZERO, () -> {});
  }
}
