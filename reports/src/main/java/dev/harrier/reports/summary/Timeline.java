package dev.harrier.reports.summary;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The run in equal buckets of time, stored as columns of equal length. Bucket {@code i} starts at
 * {@code i * bucketMillis}. Build one with {@link #of}.
 *
 * @param samples how many latency samples each bucket has; its percentiles are null where that is
 *     too few
 */
public record Timeline(
    long bucketMillis,
    List<Long> offered,
    List<Long> completed,
    List<Long> backlog,
    List<Long> unacknowledged,
    List<Long> samples,
    @JsonSetter(contentNulls = Nulls.SET) List<@Nullable Long> p50Micros,
    @JsonSetter(contentNulls = Nulls.SET) List<@Nullable Long> p99Micros,
    @JsonSetter(contentNulls = Nulls.SET) List<@Nullable Long> maxMicros) {

  private static final int MOST_BUCKETS = 600;
  private static final long FINEST_MILLIS = 250;

  /**
   * One row of the timeline.
   *
   * @param offered messages scheduled in the bucket
   * @param completed messages done in the bucket
   * @param backlog messages waiting at the bucket's end
   * @param unacknowledged deliveries outstanding at the bucket's end
   * @param latency of the messages done in the bucket
   */
  public record Bucket(
      long offered, long completed, long backlog, long unacknowledged, Percentiles latency) {}

  /** What the timeline keeps of one bucket's latency samples, in microseconds. */
  public record Percentiles(
      long samples, @Nullable Long p50, @Nullable Long p99, @Nullable Long max) {
    public static final Percentiles NONE = new Percentiles(0, null, null, null);

    public static Percentiles of(Histogram micros) {
      return new Percentiles(
          micros.getTotalCount(),
          Latency.percentile(micros, 50),
          Latency.percentile(micros, 99),
          Latency.max(micros));
    }
  }

  public Timeline {
    if (bucketMillis <= 0) {
      throw new IllegalArgumentException("bucketMillis must be positive, got " + bucketMillis);
    }
    int length = offered.size();
    if (Stream.<List<?>>of(
            completed, backlog, unacknowledged, samples, p50Micros, p99Micros, maxMicros)
        .anyMatch(column -> column.size() != length)) {
      throw new IllegalArgumentException("the timeline's columns differ in length");
    }
  }

  /** The finest multiple of 250 ms that covers a run in at most 600 buckets. */
  public static long bucketMillisFor(long durationMillis) {
    return (Math.max(0, durationMillis) / (MOST_BUCKETS * FINEST_MILLIS) + 1) * FINEST_MILLIS;
  }

  public static Timeline of(long bucketMillis, List<Bucket> buckets) {
    List<@Nullable Long> p50 = new ArrayList<>();
    List<@Nullable Long> p99 = new ArrayList<>();
    List<@Nullable Long> max = new ArrayList<>();
    for (Bucket bucket : buckets) {
      p50.add(bucket.latency().p50());
      p99.add(bucket.latency().p99());
      max.add(bucket.latency().max());
    }
    return new Timeline(
        bucketMillis,
        buckets.stream().map(Bucket::offered).toList(),
        buckets.stream().map(Bucket::completed).toList(),
        buckets.stream().map(Bucket::backlog).toList(),
        buckets.stream().map(Bucket::unacknowledged).toList(),
        buckets.stream().map(bucket -> bucket.latency().samples()).toList(),
        p50,
        p99,
        max);
  }
}
