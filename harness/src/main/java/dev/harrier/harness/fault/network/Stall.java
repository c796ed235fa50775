package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Holds all of the target's traffic with a server for a time, and then lets it through. */
record Stall(Duration lasts, @Nullable String server) implements ServerFault {
  @Override
  public FaultResult inject(Instance target, Network network, Injection injection)
      throws InterruptedException {
    return TimedFault.run(
        target, injection, naming("traffic held"), network::stall, lasts, network::resume);
  }
}
