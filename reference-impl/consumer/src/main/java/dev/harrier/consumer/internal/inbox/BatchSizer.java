package dev.harrier.consumer.internal.inbox;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.harrier.consumer.internal.support.Deadline;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** How many messages may share a transaction. Thread-safe. */
final class BatchSizer {
  /** Past 64 savepoints that write, a transaction slows every reader of the database. */
  private static final int LARGEST = 60;

  private static final long WORK_NANOS = MILLISECONDS.toNanos(10);
  private static final int SMOOTHING = 8;

  /**
   * After a batch fails, such as on contended rows, batching pauses for this many times as long as
   * the batch took. That bounds the time lost to about a tenth.
   */
  private static final int PAUSE_FACTOR = 10;

  private static final long LONGEST_PAUSE_NANOS = SECONDS.toNanos(30);

  private final AtomicLong meanNanos = new AtomicLong();
  private volatile Deadline pausedUntil = Deadline.now();

  int size() {
    long mean = meanNanos.get();
    return mean == 0 || !pausedUntil.passed()
        ? 1
        : (int) Math.max(1, Math.min(LARGEST, WORK_NANOS / mean));
  }

  void handled(long nanos) {
    // A long call is capped: it says little about the next, and a slow batch is cut short anyway.
    meanNanos.accumulateAndGet(
        Math.max(1, Math.min(nanos, WORK_NANOS)),
        (mean, sample) -> mean == 0 ? sample : mean + (sample - mean) / SMOOTHING);
  }

  void lost(long nanos) {
    pausedUntil =
        Deadline.after(Duration.ofNanos(Math.min(LONGEST_PAUSE_NANOS, nanos * PAUSE_FACTOR)));
  }
}
