package dev.harrier.harness.fault.network;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Network;
import java.time.Duration;

/** Takes the target's way to the broker down and up in turns, with no regard for its recovery. */
record Flap(Duration lasts, @Default("400ms") Duration down, @Default("300ms") Duration up)
    implements InstanceFault {
  Flap {
    if (down.toMillis() < 1 || up.toMillis() < 1) {
      throw new InvalidKey("down", "and up must each be at least 1ms.");
    }
  }

  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Network network = target.broker().network();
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
    return TimedFault.run(target, injection, what, network::refuse, meanwhile, network::accept);
  }
}
