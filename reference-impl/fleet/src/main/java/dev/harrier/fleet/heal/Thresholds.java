package dev.harrier.fleet.heal;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When a group is in trouble. A limit that is null is not applied.
 *
 * @param samples how many samples in a row must find an instance sick
 * @param wedgedAfter how long an instance may hold work and finish none
 * @param cpu the cores that an instance's process may use
 * @param handling the longest mean time for a handler
 */
public record Thresholds(
    int samples,
    Duration wedgedAfter,
    @Nullable Double cpu,
    @Nullable Duration handling,
    @Nullable Long backlog,
    Duration backlogFor) {
  public Thresholds {
    if (samples < 1
        || wedgedAfter.isZero()
        || (cpu != null && !(cpu > 0))
        || (backlog != null && backlog < 0)) {
      throw new IllegalArgumentException("The samples and the limits must be above zero.");
    }
  }
}
