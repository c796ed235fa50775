package dev.harrier.harness.check.timeline;

import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Timeline;
import dev.harrier.reports.summary.Timeline.Percentiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The run in equal steps of time. */
public final class Buckets {
  private final long startMicros;
  private final long bucketMillis;
  private final long[] offered;
  private final long[] completed;
  private final Percentiles[] latency;
  private final Event.@Nullable Depth[] depths;

  // Samples come in the order of time, so only the latest bucket needs a histogram.
  private final Histogram latest = new Histogram(Timing.DIGITS);
  private int latestIndex;

  // Most moments fall in the same bucket as the one before, and remembering it saves a division.
  private int lastIndex;
  private long lastFromMicros;
  private long lastToMicros;

  Buckets(long startMicros, long endMicros) {
    this.startMicros = startMicros;
    long millis = Math.max(0, endMicros - startMicros) / 1000;
    bucketMillis = Timeline.bucketMillisFor(millis);
    int count = (int) (millis / bucketMillis) + 1;
    offered = new long[count];
    completed = new long[count];
    latency = new Percentiles[count];
    depths = new Event.Depth[count];
    Arrays.fill(latency, Percentiles.NONE);
  }

  void offer(long scheduled) {
    offered[index(scheduled)]++;
  }

  void complete(long at) {
    completed[index(at)]++;
  }

  void time(long at, long latencyMicros) {
    if (index(at) != latestIndex) {
      latency[latestIndex] = Percentiles.of(latest);
      latest.reset();
      latestIndex = index(at);
    }
    latest.recordValue(latencyMicros);
  }

  void depth(long at, Event.Depth depth) {
    depths[index(at)] = depth;
  }

  public Timeline timeline() {
    latency[latestIndex] = Percentiles.of(latest);
    List<Timeline.Bucket> buckets = new ArrayList<>();
    Event.Depth known = new Event.Depth(0, 0);
    for (int i = 0; i < offered.length; i++) {
      known = Objects.requireNonNullElse(depths[i], known);
      buckets.add(
          new Timeline.Bucket(
              offered[i], completed[i], known.ready(), known.unacknowledged(), latency[i]));
    }
    return Timeline.of(bucketMillis, buckets);
  }

  private int index(long at) {
    if (at < lastFromMicros || at >= lastToMicros) {
      long bucketMicros = bucketMillis * 1000;
      lastIndex =
          (int) Math.max(0, Math.min(offered.length - 1, (at - startMicros) / bucketMicros));
      lastFromMicros = startMicros + lastIndex * bucketMicros;
      lastToMicros = lastFromMicros + bucketMicros;
    }
    return lastIndex;
  }
}
