package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The run in equal steps of time. */
final class Buckets {
  private final long startMicros;
  private final long bucketMillis;
  private final long[] offered;
  private final long[] completed;
  private final Histogram[] latency;
  private final Event.@Nullable Depth[] depths;

  // Moments come almost in order, so the last answer spares most of the divisions.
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
    latency = new Histogram[count];
    depths = new Event.Depth[count];
    Arrays.setAll(latency, unused -> new Histogram(2));
  }

  void offer(long scheduled) {
    offered[index(scheduled)]++;
  }

  void complete(long at) {
    completed[index(at)]++;
  }

  void time(long at, long latencyMicros) {
    latency[index(at)].recordValue(latencyMicros);
  }

  void depth(long at, Event.Depth depth) {
    depths[index(at)] = depth;
  }

  Timeline timeline() {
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
