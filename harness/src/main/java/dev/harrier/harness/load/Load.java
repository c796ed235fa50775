package dev.harrier.harness.load;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Rate;
import dev.harrier.harness.input.Share;
import dev.harrier.harness.input.Size;
import java.time.Duration;

/**
 * What a scenario offers.
 *
 * @param backlog messages that are published all at once, before the steady rate begins
 * @param poison the share of messages whose handler always fails
 * @param flaky the share whose handler fails at first
 */
public record Load(
    @Default("200/s") Rate rate,
    @Default("10s") Duration duration,
    @Default("256B") Size size,
    @Default("0") int backlog,
    @Default("0%") Share poison,
    @Default("0%") Share flaky) {
  public static final int MAX_MESSAGES = 100_000_000;
  private static final Duration MAX_DURATION = Duration.ofDays(1);

  public Load {
    if (backlog < 0) {
      throw new IllegalArgumentException("backlog cannot be negative.");
    }
    if (duration.compareTo(MAX_DURATION) > 0) {
      throw new IllegalArgumentException("duration is over the limit of 24h.");
    }
    double messages = rate.perSecond() * duration.toNanos() / 1e9 + backlog;
    if (messages < 1 || messages > MAX_MESSAGES) {
      throw new IllegalArgumentException(
          "rate times duration, plus the backlog, must come to between 1 and 100 million messages.");
    }
    if (poison.fraction() + flaky.fraction() > 1) {
      throw new IllegalArgumentException("poison and flaky together are over 100%.");
    }
  }

  long steadyMessages() {
    return Math.round(rate.perSecond() * duration.toNanos() / 1e9);
  }

  /** Due times depend only on the index, so a stalled broker cannot thin the load. */
  long dueOffsetMicros(long index) {
    return (long) (index * 1e6 / rate.perSecond());
  }
}
