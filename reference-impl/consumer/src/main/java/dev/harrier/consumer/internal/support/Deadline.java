package dev.harrier.consumer.internal.support;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A moment on the monotonic clock. */
public record Deadline(long nanos) {
  public static Deadline after(Duration wait) {
    return new Deadline(System.nanoTime() + wait.toNanos());
  }

  public static Deadline now() {
    return new Deadline(System.nanoTime());
  }

  public long remainingNanos() {
    return Math.max(0, nanos - System.nanoTime());
  }

  public boolean passed() {
    return remainingNanos() == 0;
  }

  /** Polls until the condition holds, and returns false if time ran out first. */
  public boolean await(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (passed() || !Threads.sleep(Duration.ofMillis(5))) {
        return false;
      }
    }
    return true;
  }
}
