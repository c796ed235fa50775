package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Resets the target's connections to a server, and refuses new ones for a time. */
record Outage(Duration lasts, @Nullable String server) implements ServerFault {
  @Override
  public FaultResult inject(Instance target, Network network, Injection injection)
      throws InterruptedException {
    return TimedFault.run(
        target, injection, naming("connections refused"), network::refuse, lasts, network::accept);
  }
}
