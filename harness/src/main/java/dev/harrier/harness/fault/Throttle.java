package dev.harrier.harness.fault;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Share;
import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.ledger.Event;
import java.time.Duration;

/**
 * Lets the target's process run for only a part of each fifth of a second, as a CPU quota does, and
 * measures the most messages that it holds meanwhile.
 */
record Throttle(Duration lasts, @Default("5%") Share to) implements InstanceFault {
  private static final Duration PERIOD = Duration.ofMillis(200);

  Throttle {
    if (to.fraction() == 0 || to.fraction() == 1) {
      throw new IllegalArgumentException("to must be above 0% and below 100%.");
    }
  }

  @Override
  public Mark strike(Instance target, Attempt attempt) throws InterruptedException {
    Duration running = Duration.ofNanos((long) (PERIOD.toNanos() * to.fraction()));
    Spell.Course course =
        () -> {
          int most = 0;
          for (long left = Math.max(1, lasts.dividedBy(PERIOD)); left > 0; left--) {
            target.pause(false);
            Spell.sleep(running);
            target.pause(true);
            Spell.sleep(PERIOD.minus(running));
            most = Math.max(most, target.broker().held().held().size());
          }
          attempt.record(new Event.Measured("max-held", most));
        };
    return Spell.cast(
        target, attempt, "throttled to " + to, () -> {}, course, () -> target.pause(false));
  }
}
