package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;

/** Holds all of the target's broker traffic for a time, and then lets it through. */
record Stall(Duration lasts) implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Network network = target.broker().network();
    return TimedFault.run(
        target, injection, "traffic held", network::stall, lasts, network::resume);
  }
}
