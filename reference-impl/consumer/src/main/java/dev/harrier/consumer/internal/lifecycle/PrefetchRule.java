package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.Prefetch;

/** Adaptive prefetch. Each change costs a new subscription, so small ones are not made. */
final class PrefetchRule {
  private PrefetchRule() {}

  /** Moves halfway to twice the depth over the consumers, unless that is within a quarter. */
  static int next(Prefetch limits, int present, long depth, int consumers) {
    long target =
        Math.max(limits.min(), Math.min(limits.max(), 2 * depth / Math.max(1, consumers)));
    long gap = target - present;
    if (Math.abs(gap) * 4 > present) {
      return (int) (target - gap / 2);
    }
    return target == limits.min() || target == limits.max() ? (int) target : present;
  }
}
