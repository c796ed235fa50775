package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.instance.Instance;

/** Starts a target that was stopped. */
record Start() implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    injection.replace(target, injection.now());
    return FaultResult.hit("started");
  }

  @Override
  public boolean aimsAtWork() {
    return false;
  }

  @Override
  public boolean needsRunningTarget() {
    return false;
  }
}
