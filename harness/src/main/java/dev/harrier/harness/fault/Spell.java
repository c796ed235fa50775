package dev.harrier.harness.fault;

import dev.harrier.harness.instance.Instance;
import dev.harrier.harness.wire.Caught;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The shape of a fault that meets work in flight and lets nothing work while it lasts. */
final class Spell {
  /** What happens between a fault's beginning and its end. */
  interface Course {
    void run() throws InterruptedException;
  }

  private Spell() {}

  static Mark cast(
      Instance target, Attempt attempt, String what, Runnable begin, Duration lasts, Runnable end)
      throws InterruptedException {
    return cast(target, attempt, what, begin, () -> sleep(lasts), end);
  }

  static Mark cast(
      Instance target, Attempt attempt, String what, Runnable begin, Course course, Runnable end)
      throws InterruptedException {
    Optional<Caught> caught = target.broker().whenInFlight(begin, attempt.aimWithin());
    if (caught.isEmpty()) {
      return Mark.NOTHING_IN_FLIGHT;
    }
    attempt.landed(caught.get());
    try {
      course.run();
      attempt.expectResume(target, attempt.now());
    } finally {
      end.run();
    }
    return Mark.hit(what, caught.get());
  }

  /** Lets a fault that has landed last. Its caller ends it. */
  static void endure(Instance target, Attempt attempt, Caught caught, Duration lasts)
      throws InterruptedException {
    attempt.landed(caught);
    sleep(lasts);
    attempt.expectResume(target, attempt.now());
  }

  static void sleep(Duration time) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(time.toNanos());
  }
}
