package dev.harrier.harness.input;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;

/** Durations as people write them: {@code 200ms}, {@code 5 s}, {@code 1.5 min}. */
public final class Durations {
  private static final long SECOND = 1_000_000_000L;
  private static final Duration MAX = Duration.ofDays(365);
  private static final Units UNITS =
      new Units("duration", "200ms, 5s or 2min")
          .with(1, "ns")
          .with(1_000, "us", "µs", "μs")
          .with(1_000_000, "ms", "msec", "millis", "millisecond", "milliseconds")
          .with(SECOND, "s", "sec", "secs", "second", "seconds")
          .with(60 * SECOND, "m", "min", "mins", "minute", "minutes")
          .with(3_600 * SECOND, "h", "hour", "hours")
          .with(86_400 * SECOND, "d", "day", "days");

  private Durations() {}

  /** Throws {@link IllegalArgumentException} for a bare number, a negative one or over a year. */
  public static Duration parse(String text) {
    BigDecimal nanos = UNITS.read(text).scaled();
    if (nanos.compareTo(BigDecimal.valueOf(MAX.toNanos())) > 0) {
      throw new IllegalArgumentException(text + " is over the limit of 365 days.");
    }
    return Duration.ofNanos(nanos.setScale(0, RoundingMode.HALF_UP).longValueExact());
  }

  /** Short text that parses back to the same duration. */
  public static String format(Duration duration) {
    long nanos = duration.toNanos();
    if (nanos != 0 && nanos % (3_600 * SECOND) == 0) {
      return duration.toHours() + "h";
    }
    if (nanos != 0 && nanos % (60 * SECOND) == 0) {
      return duration.toMinutes() + "min";
    }
    return nanos == 0 || Math.abs(nanos) >= SECOND
        ? Units.plain(BigDecimal.valueOf(nanos, 9)) + "s"
        : Units.plain(BigDecimal.valueOf(nanos, 6)) + "ms";
  }
}
