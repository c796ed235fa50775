package dev.harrier.harness.process;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits on a condition that has no signal of its own. */
public final class Poll {
  private static final Duration INTERVAL = Duration.ofMillis(10);

  private Poll() {}

  /** Tells whether the condition came true in time. */
  public static boolean until(BooleanSupplier condition, Duration limit)
      throws InterruptedException {
    return until(condition, limit, INTERVAL);
  }

  /** For a condition that is costly to ask. */
  public static boolean until(BooleanSupplier condition, Duration limit, Duration interval)
      throws InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start >= limit.toNanos()) {
        return false;
      }
      Thread.sleep(interval.toMillis());
    }
    return true;
  }
}
