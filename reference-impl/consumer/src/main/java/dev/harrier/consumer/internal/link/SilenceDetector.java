package dev.harrier.consumer.internal.link;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;

/**
 * Judges a connection by how long it has carried no inbound byte.
 *
 * <p>Time counts only while this process runs: after a pause of its own, it gives the broker a
 * chance to answer before it blames the link.
 */
final class SilenceDetector {
  enum Verdict {
    ALIVE,
    PROBE,
    DEAD
  }

  private static final long LONGEST_STEP_NANOS = MILLISECONDS.toNanos(300);

  private final long limitNanos;
  private long previousReadNanos = -1;
  private long lastNanos;
  private long silentNanos;

  SilenceDetector(Duration limit) {
    limitNanos = limit.toNanos();
  }

  Verdict observe(long lastReadNanos, long nowNanos) {
    long step = Math.min(nowNanos - lastNanos, Math.min(LONGEST_STEP_NANOS, limitNanos / 3));
    silentNanos = lastReadNanos == previousReadNanos ? silentNanos + step : 0;
    previousReadNanos = lastReadNanos;
    lastNanos = nowNanos;
    if (silentNanos >= limitNanos) {
      return Verdict.DEAD;
    }
    return silentNanos >= limitNanos / 3 ? Verdict.PROBE : Verdict.ALIVE;
  }
}
