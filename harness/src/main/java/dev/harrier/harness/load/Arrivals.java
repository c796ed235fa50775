package dev.harrier.harness.load;

import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Due times. They depend only on the load and the seed, so a stalled broker cannot thin them. */
final class Arrivals {
  /** Keeps a rounding error from adding a message to a load that has a whole number of them. */
  private static final double ROUNDING = 1e-6;

  private final List<LoadStep> steps;
  private final @Nullable SplittableRandom random;
  private int step;
  private double stepStartSeconds;

  /** How many messages of the present step are expected before the next one. */
  private double position;

  Arrivals(Load load, long seed) {
    steps = load.steps();
    random = load.arrivals() == Load.Spacing.POISSON ? new SplittableRandom(seed) : null;
  }

  /** The next message's time from the start, or -1 after the last. */
  long nextOffsetMicros() {
    while (step < steps.size() && position >= steps.get(step).messages() - ROUNDING) {
      position = Math.max(0, position - steps.get(step).messages());
      stepStartSeconds += steps.get(step++).seconds();
    }
    if (step == steps.size()) {
      return -1;
    }
    double seconds = stepStartSeconds + steps.get(step).secondsUntil(position);
    position += random == null ? 1 : random.nextExponential();
    return (long) (seconds * 1e6);
  }
}
