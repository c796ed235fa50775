package dev.harrier.consumer.internal.support;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleSupplier;

/** Waits that double from 50 ms to 2 s, each cut by up to half at random. Not thread-safe. */
public final class Backoff {
  private static final long FIRST_MILLIS = 50;
  private static final long LONGEST_MILLIS = 2000;

  private final DoubleSupplier random;
  private long ceilingMillis = FIRST_MILLIS;

  public Backoff() {
    this(() -> ThreadLocalRandom.current().nextDouble());
  }

  Backoff(DoubleSupplier random) {
    this.random = random;
  }

  public Duration next() {
    long millis = Math.round(ceilingMillis * (1 - random.getAsDouble() / 2));
    ceilingMillis = Math.min(LONGEST_MILLIS, ceilingMillis * 2);
    return Duration.ofMillis(millis);
  }

  public void reset() {
    ceilingMillis = FIRST_MILLIS;
  }
}
