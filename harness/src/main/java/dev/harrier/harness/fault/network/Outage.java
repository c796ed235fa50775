package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;

/** Resets the target's broker connections, and refuses new ones for a time. */
record Outage(Duration lasts) implements InstanceFault {
  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Network network = target.broker().network();
    return TimedFault.run(
        target, injection, "connections refused", network::refuse, lasts, network::accept);
  }
}
