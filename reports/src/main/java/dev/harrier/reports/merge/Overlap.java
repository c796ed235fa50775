package dev.harrier.reports.merge;

import dev.harrier.reports.format.Words;
import java.util.List;
import java.util.LongSummaryStatistics;

/**
 * How far the shards offered their loads at the same time.
 *
 * @param togetherMillis how long all were offering theirs
 * @param lengthMillis how long one took to offer its own; the longest, where they differ
 * @param spreadMillis from the first start to the last
 */
record Overlap(long togetherMillis, long lengthMillis, long spreadMillis) {
  /** Below this, the broker bore less than the whole load for most of the time. */
  private static final double ENOUGH = 0.5;

  /** A load of no length is a backlog, and lasts until its last message is done. */
  static Overlap of(List<LoadPart> parts, long loadMillis) {
    LongSummaryStatistics starts = new LongSummaryStatistics();
    LongSummaryStatistics ends = new LongSummaryStatistics();
    long longest = 0;
    for (LoadPart part : parts) {
      long length = loadMillis > 0 ? loadMillis : Math.round(part.busyMillis());
      starts.accept(part.startEpochMillis());
      ends.accept(part.startEpochMillis() + length);
      longest = Math.max(longest, length);
    }
    return new Overlap(
        Math.max(0, ends.getMin() - starts.getMax()), longest, starts.getMax() - starts.getMin());
  }

  double share() {
    return lengthMillis == 0 ? 0 : (double) togetherMillis / lengthMillis;
  }

  boolean isEnough() {
    return share() >= ENOUGH;
  }

  @Override
  public String toString() {
    return "The shards' loads began within %s, and overlapped for %s of %s (%d%%)."
        .formatted(
            Words.millis(spreadMillis),
            Words.millis(togetherMillis),
            Words.millis(lengthMillis),
            100 * togetherMillis / Math.max(1, lengthMillis));
  }
}
