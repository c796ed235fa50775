package dev.harrier.consumer.internal.support;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.Semaphore;

/** Wakes one thread that otherwise works at intervals. A wake-up sent early is kept. */
public final class Signal {
  private final Semaphore permits = new Semaphore(0);

  public void raise() {
    permits.release();
  }

  /** For the library's own loops, which end by a flag: an interrupt only wakes them. */
  public void await(Duration atMost) {
    try {
      if (permits.tryAcquire(atMost.toNanos(), NANOSECONDS)) {
        permits.drainPermits();
      }
    } catch (InterruptedException wokenEarly) {
      permits.drainPermits();
    }
  }
}
