package dev.harrier.harness.fault.measure;

import java.util.OptionalInt;

/** Finds the highest rate that holds: it doubles until one does not, and then halves the gap. */
final class RateSearch {
  private static final double PRECISION = 0.1;

  /** It gives up this far below the first rate. */
  private static final int LOWEST_FRACTION = 8;

  private final int lowest;
  private final int highest;
  private int next;
  private int held;
  private int failed = Integer.MAX_VALUE;

  RateSearch(int first, int highest) {
    this.lowest = Math.max(1, first / LOWEST_FRACTION);
    this.highest = highest;
    this.next = first;
  }

  /** The rate to try next, unless the search is over. */
  OptionalInt next() {
    boolean close = failed - held <= Math.max(1, held * PRECISION);
    return close || next < lowest || held == highest ? OptionalInt.empty() : OptionalInt.of(next);
  }

  void report(boolean holds) {
    if (holds) {
      held = next;
    } else {
      failed = next;
    }
    next = failed == Integer.MAX_VALUE ? Math.min(highest, 2 * held) : (held + failed) / 2;
  }

  /** The highest rate that has held, or 0. */
  int held() {
    return held;
  }
}
