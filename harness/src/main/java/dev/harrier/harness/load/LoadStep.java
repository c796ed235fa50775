package dev.harrier.harness.load;

import dev.harrier.harness.input.Durations;
import dev.harrier.harness.input.Rate;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One period of a load.
 *
 * @param rampTo the rate at its end, if that differs from the one at its start
 */
public record LoadStep(Rate rate, Duration duration, @Nullable Rate rampTo) {
  double messages() {
    return (rate.perSecond() + endRate()) / 2 * seconds();
  }

  double seconds() {
    return duration.toNanos() / 1e9;
  }

  /** When so many of its messages have fallen due. */
  double secondsUntil(double messages) {
    double from = rate.perSecond();
    double slope = (endRate() - from) / seconds();
    // The root of from * t + slope * t^2 / 2 = messages, in the form that needs no slope.
    double sum = from + Math.sqrt(Math.max(0, from * from + 2 * slope * messages));
    return sum == 0 ? 0 : 2 * messages / sum;
  }

  private double endRate() {
    return Objects.requireNonNullElse(rampTo, rate).perSecond();
  }

  @Override
  public String toString() {
    return rate + (rampTo == null ? "" : " to " + rampTo) + " for " + Durations.format(duration);
  }
}
