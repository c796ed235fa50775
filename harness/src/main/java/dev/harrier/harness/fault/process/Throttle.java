package dev.harrier.harness.fault.process;

import dev.harrier.harness.fault.FaultResult;
import dev.harrier.harness.fault.Injection;
import dev.harrier.harness.fault.InstanceFault;
import dev.harrier.harness.fault.TimedFault;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Share;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import java.time.Duration;

/**
 * Lets the target's process run for only a part of each fifth of a second, as a CPU quota does, and
 * measures the most messages that it holds meanwhile.
 */
record Throttle(Duration lasts, @Default("5%") Share to) implements InstanceFault {
  private static final Duration PERIOD = Duration.ofMillis(200);

  Throttle {
    if (to.fraction() == 0 || to.fraction() == 1) {
      throw new InvalidKey("to", "must be above 0% and below 100%.");
    }
  }

  @Override
  public FaultResult inject(Instance target, Injection injection) throws InterruptedException {
    Duration running = Duration.ofNanos((long) (PERIOD.toNanos() * to.fraction()));
    TimedFault.Action meanwhile =
        () -> {
          int most = 0;
          for (long left = Math.max(1, lasts.dividedBy(PERIOD)); left > 0; left--) {
            target.pause(false);
            TimedFault.sleep(running);
            target.pause(true);
            TimedFault.sleep(PERIOD.minus(running));
            most = Math.max(most, target.broker().held().held().size());
          }
          injection.record(new Event.Measured(Expectation.MAX_HELD.key(), most));
        };
    return TimedFault.run(
        target, injection, "throttled to " + to, () -> {}, meanwhile, () -> target.pause(false));
  }
}
