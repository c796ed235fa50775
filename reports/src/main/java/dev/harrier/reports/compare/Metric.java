package dev.harrier.reports.compare;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * A kind of figure that is compared. Times are in milliseconds and throughput in messages a second.
 */
public enum Metric {
  RECOVERY(2, 0.25, 500),
  THROUGHPUT(1, 0.10, 0),
  // The median varies least between runs, so it gets the most weight: it can show a change soonest.
  P50(10, 0.10, 1),
  P99(1, 0.25, 5),
  P999(1, 0.50, 10);

  /** This figure's share of the chance of a false alarm, relative to the others. */
  final int weight;

  private final double relative;
  private final double absolute;

  Metric(int weight, double relative, double absolute) {
    this.weight = weight;
    this.relative = relative;
    this.absolute = absolute;
  }

  Threshold usualThreshold() {
    return new Threshold(relative, absolute);
  }

  boolean isLatency() {
    return this == P50 || this == P99 || this == P999;
  }

  public boolean higherIsWorse() {
    return this != THROUGHPUT;
  }

  /** The least value that is used in place of a smaller one, since zero has no logarithm. */
  double resolution() {
    return this == RECOVERY ? 1 : 0.001;
  }

  @JsonValue
  public String text() {
    return this == P999 ? "p99.9" : Spelling.of(this);
  }

  public String format(@Nullable Double value) {
    return value != null && this == THROUGHPUT ? Words.rate(value) : Words.millis(value);
  }
}
