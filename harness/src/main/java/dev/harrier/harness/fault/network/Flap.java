package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Takes the target's way to a server down and up in turns, with no regard for its recovery. */
record Flap(
    Duration lasts,
    @Default("400ms") Duration down,
    @Default("300ms") Duration up,
    @Nullable String server)
    implements ServerFault {
  Flap {
    if (down.toMillis() < 1 || up.toMillis() < 1) {
      throw new InvalidKey("down", "and up must each be at least 1ms.");
    }
  }

  @Override
  public FaultResult inject(Instance target, Network network, Injection injection)
      throws InterruptedException {
    long flaps = Math.max(1, lasts.dividedBy(down.plus(up)));
    TimedFault.Action meanwhile =
        () -> {
          for (long flap = 1; flap < flaps; flap++) {
            TimedFault.sleep(down);
            network.accept();
            TimedFault.sleep(up);
            network.refuse();
          }
          TimedFault.sleep(down);
        };
    String what = "down " + flaps + " times, first";
    return TimedFault.run(
        target, injection, naming(what), network::refuse, meanwhile, network::accept);
  }
}
