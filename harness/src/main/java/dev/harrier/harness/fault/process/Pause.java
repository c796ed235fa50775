package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import java.time.Duration;

/** Freezes the target's process with SIGSTOP for a time. */
record Pause(Duration lasts) implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    return TimedFault.run(
        target, injection, "paused", () -> target.pause(true), lasts, () -> target.pause(false));
  }
}
