package dev.harrier.harness.stack;

import java.time.Duration;

/**
 * How a proxy slows each direction. A zero leaves that aspect alone.
 *
 * @param jitter the most by which the latency varies either way
 * @param kilobytesPerSecond the bandwidth of each connection
 * @param sliceBytes the average size of the pieces that data is cut into
 */
public record Toxics(Duration latency, Duration jitter, long kilobytesPerSecond, int sliceBytes) {
  public static final Toxics NONE = new Toxics(Duration.ZERO, Duration.ZERO, 0, 0);

  public Toxics {
    if (latency.isNegative() || jitter.isNegative() || kilobytesPerSecond < 0 || sliceBytes < 0) {
      throw new IllegalArgumentException(
          "latency, jitter, bandwidth and slice size must not be negative");
    }
  }
}
