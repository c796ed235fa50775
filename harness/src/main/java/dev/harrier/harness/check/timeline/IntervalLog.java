package dev.harrier.harness.check.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Latency samples as one histogram, and as an HdrHistogram interval log of whole seconds. */
public final class IntervalLog {
  private static final long INTERVAL_MICROS = 1_000_000;

  /** Makes each line's maximum read in milliseconds. */
  private static final double MAX_VALUE_UNIT = 1000;

  private final Histogram total = new Histogram(Timing.DIGITS);
  private final Histogram interval = new Histogram(Timing.DIGITS);
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();
  private final HistogramLogWriter writer = new HistogramLogWriter(text);
  private long second;

  IntervalLog(String what, long startEpochMillis) {
    writer.outputComment("[" + what + ", in microseconds]");
    writer.outputLogFormatVersion();
    writer.outputStartTime(startEpochMillis);
    writer.outputLegend();
  }

  /** Moments count from the start of the load and never decrease. */
  void record(long atMicros, long latencyMicros) {
    if (atMicros / INTERVAL_MICROS != second) {
      endInterval();
      second = atMicros / INTERVAL_MICROS;
    }
    interval.recordValue(latencyMicros);
  }

  public Histogram total() {
    endInterval();
    return total;
  }

  public String text() {
    endInterval();
    return text.toString(UTF_8);
  }

  private void endInterval() {
    if (interval.getTotalCount() > 0) {
      writer.outputIntervalHistogram((double) second, second + 1.0, interval, MAX_VALUE_UNIT);
      total.add(interval);
      interval.reset();
    }
  }
}
