package dev.harrier.reports.summary;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * A latency distribution in microseconds. A percentile is absent unless at least one sample lies
 * beyond it: p99 needs 100 samples and p99.9 needs 1,000.
 *
 * @param histogram a compressed HdrHistogram in Base64, as in a line of an interval log
 */
public record Latency(
    long samples,
    @MayBeAbsent @Nullable Long p50,
    @MayBeAbsent @Nullable Long p90,
    @MayBeAbsent @Nullable Long p99,
    @MayBeAbsent @Nullable Long p999,
    @MayBeAbsent @Nullable Long p9999,
    @MayBeAbsent @Nullable Long max,
    String histogram) {

  /** Summarises a histogram of microseconds, which may be empty. */
  public static Latency of(Histogram micros) {
    ByteBuffer buffer = ByteBuffer.allocate(micros.getNeededByteBufferCapacity());
    int length = micros.encodeIntoCompressedByteBuffer(buffer);
    return new Latency(
        micros.getTotalCount(),
        percentile(micros, 50),
        percentile(micros, 90),
        percentile(micros, 99),
        percentile(micros, 99.9),
        percentile(micros, 99.99),
        max(micros),
        Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length)));
  }

  /** The value at a percentile below 100, or null when there are too few samples to know it. */
  public static @Nullable Long percentile(Histogram micros, double percentile) {
    long needed = Math.round(100 / (100 - percentile));
    return micros.getTotalCount() < needed ? null : micros.getValueAtPercentile(percentile);
  }

  static @Nullable Long max(Histogram micros) {
    return micros.getTotalCount() == 0 ? null : micros.getMaxValue();
  }

  /** A fresh copy of the histogram. */
  public Histogram decode() {
    try {
      return Histogram.decodeFromCompressedByteBuffer(
          ByteBuffer.wrap(Base64.getDecoder().decode(histogram)), 0);
    } catch (DataFormatException | RuntimeException e) {
      throw new ReportException("a latency histogram is damaged", e);
    }
  }
}
