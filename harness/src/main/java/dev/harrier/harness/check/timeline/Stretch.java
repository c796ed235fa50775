package dev.harrier.harness.check.timeline;

import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Phase;
import java.util.function.LongUnaryOperator;
import org.HdrHistogram.Histogram;

/** A stretch of the run, and the messages that were done in it. The end is not a part of it. */
final class Stretch {
  private final String name;
  private final Histogram latency = new Histogram(Timing.DIGITS);
  private long fromMicros;
  private long toMicros;
  private long completed;
  private long lastDoneMicros;

  Stretch(String name, long fromMicros, long toMicros) {
    this.name = name;
    this.fromMicros = fromMicros;
    this.toMicros = toMicros;
  }

  long fromMicros() {
    return fromMicros;
  }

  long toMicros() {
    return toMicros;
  }

  /**
   * Counts a message if it was done in this stretch. {@code timed} tells whether it has a latency.
   */
  void complete(long at, long latencyMicros, boolean timed) {
    if (at >= fromMicros && at < toMicros) {
      completed++;
      lastDoneMicros = at;
      if (timed) {
        latency.recordValue(latencyMicros);
      }
    }
  }

  /** Moves the border with the stretch that follows, and takes over all that it has counted. */
  void extendInto(Stretch next, long borderMicros) {
    if (next.completed > 0) {
      completed += next.completed;
      latency.add(next.latency);
      next.completed = 0;
      next.latency.reset();
    }
    toMicros = borderMicros;
    next.fromMicros = borderMicros;
  }

  /**
   * Ends the stretch once the load is over and its last message is done, so idle time is left out.
   */
  void trimIdleEnd(long loadEndMicros) {
    toMicros = Math.min(toMicros, Math.max(loadEndMicros, lastDoneMicros) + 1);
  }

  /** Whether it lasts a millisecond, which is the least that a summary can show. */
  boolean isVisible() {
    return toMicros - fromMicros >= 1000;
  }

  Phase summarise(LongUnaryOperator toMillis) {
    return new Phase(
        name,
        toMillis.applyAsLong(fromMicros),
        toMillis.applyAsLong(toMicros),
        latency.getTotalCount() == 0 ? null : Latency.of(latency),
        completed * 1e6 / (toMicros - fromMicros));
  }
}
