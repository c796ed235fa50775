package dev.harrier.consumer.internal.lifecycle;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.Prefetch;

/** Chooses a prefetch. Each change costs a new subscription, so small ones are not made. */
final class PrefetchRule {
  private static final long HARMLESS_NANOS = MILLISECONDS.toNanos(100);
  private static final long HARMLESS_BYTES = 16 << 20;

  private PrefetchRule() {}

  /**
   * Takes the upper limit for a backlog if that many messages are little work and memory, and gives
   * it up once they are four times that.
   *
   * @param nanosEach the time between two messages when all handlers are busy
   */
  static int byPace(Prefetch limits, int present, long depth, long nanosEach, long bytesEach) {
    int slack = present == limits.max() ? 4 : 1;
    boolean harmless =
        nanosEach * limits.max() < HARMLESS_NANOS * slack
            && bytesEach * limits.max() < HARMLESS_BYTES * slack;
    return harmless && (present == limits.max() || depth > limits.max())
        ? limits.max()
        : limits.min();
  }

  /** Moves halfway to twice the depth over the consumers, unless that is within a quarter. */
  static int byDepth(Prefetch limits, int present, long depth, int consumers) {
    long target =
        Math.max(limits.min(), Math.min(limits.max(), 2 * depth / Math.max(1, consumers)));
    long gap = target - present;
    if (Math.abs(gap) * 4 > present) {
      return (int) (target - gap / 2);
    }
    return target == limits.min() || target == limits.max() ? (int) target : present;
  }
}
