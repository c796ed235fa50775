package dev.harrier.consumer.internal.lifecycle;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.Prefetch;

/** Chooses a prefetch. Each change costs a new subscription, so small ones are not made. */
final class PrefetchRule {
  /** Twice the highest prefetch that AMQP can ask for. */
  static final long NO_CAP = 1 << 17;

  private static final long HARMLESS_NANOS = MILLISECONDS.toNanos(250);
  private static final long HARMLESS_BYTES = 16 << 20;

  private PrefetchRule() {}

  /**
   * Takes the upper limit, or else a quarter of it, for a backlog of twice that, if that many
   * messages are little work and memory. Gives it up once they are four times as much.
   *
   * @param nanosEach the time between two messages when all handlers are busy
   */
  static int byPace(Prefetch limits, int present, long depth, long nanosEach, long bytesEach) {
    for (int step : new int[] {limits.max(), Math.max(limits.min(), limits.max() / 4)}) {
      int slack = present >= step ? 4 : 1;
      boolean harmless =
          nanosEach * step < HARMLESS_NANOS * slack && bytesEach * step < HARMLESS_BYTES * slack;
      if (harmless && (present >= step || depth > 2L * step)) {
        return step;
      }
    }
    return limits.min();
  }

  /**
   * Moves a cap on the prefetch to what fits, once that is twice as much or surely under half.
   *
   * @param fitsAtBest as {@code fits}, by the most hopeful estimate
   */
  static long cap(long present, long fits, long fitsAtBest) {
    return fits >= 2 * present || 2 * fitsAtBest < present
        ? Math.max(1, Math.min(fits, NO_CAP))
        : present;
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
