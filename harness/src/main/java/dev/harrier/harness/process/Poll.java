package dev.harrier.harness.process;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits on a condition that has no signal of its own. */
public final class Poll {
  private static final long INTERVAL_MILLIS = 10;

  private Poll() {}

  /** Tells whether the condition came true in time. */
  public static boolean until(BooleanSupplier condition, Duration limit)
      throws InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start >= limit.toNanos()) {
        return false;
      }
      Thread.sleep(INTERVAL_MILLIS);
    }
    return true;
  }
}
