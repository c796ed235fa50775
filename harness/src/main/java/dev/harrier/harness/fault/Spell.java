package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Caught;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The shape of a fault that meets work in flight and lets nothing work while it lasts. */
final class Spell {
  private Spell() {}

  static Mark cast(
      Instance target, Attempt attempt, String what, Runnable begin, Duration lasts, Runnable end)
      throws InterruptedException {
    Optional<Caught> caught = target.broker().whenInFlight(begin, attempt.aimWithin());
    if (caught.isEmpty()) {
      return Mark.NOTHING_IN_FLIGHT;
    }
    attempt.landed(caught.get());
    try {
      TimeUnit.NANOSECONDS.sleep(lasts.toNanos());
      attempt.expectResume(target, attempt.now());
    } finally {
      end.run();
    }
    return Mark.hit(what, caught.get());
  }
}
