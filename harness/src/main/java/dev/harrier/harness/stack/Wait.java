package dev.harrier.harness.stack;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Bounded, interruptible polling. */
final class Wait {
  private Wait() {}

  /** Says whether the condition came to hold in time. */
  static boolean until(Duration limit, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      long waited = System.nanoTime() - start;
      if (waited > limit.toNanos()) {
        return false;
      }
      try {
        Thread.sleep(Math.min(50, 2 + TimeUnit.NANOSECONDS.toMillis(waited) / 10));
      } catch (InterruptedException e) {
        throw StackException.interrupted(e);
      }
    }
    return true;
  }
}
