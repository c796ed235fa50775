package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Ends the target's connections to a server with RST. New ones work. */
record Reset(@Nullable String server) implements ServerFault {
  @Override
  public FaultResult inject(Instance target, Network network, Injection injection)
      throws InterruptedException {
    Runnable reset = network::reset;
    return TimedFault.run(
        target, injection, naming("connections reset"), reset, Duration.ZERO, () -> {});
  }
}
