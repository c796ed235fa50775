package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;
import java.util.Optional;

/**
 * What follows a handler's failure: immediate retries, then delayed ones, then parking.
 *
 * @param immediate how often a copy goes straight to the back of the queue
 * @param delayed how often a copy then waits in a delay queue
 * @param firstDelay the first such wait
 * @param backoff what each further wait is multiplied by
 */
public record Retry(int immediate, int delayed, Duration firstDelay, double backoff) {
  private static final Duration LONGEST_DELAY = Duration.ofDays(30);

  /** Rejects negative counts, a backoff below 1 and delays above 30 days. */
  public Retry {
    Require.between("immediate retries", immediate, 0, 1000);
    Require.between("delayed retries", delayed, 0, 1000);
    Require.positive("the first delay", firstDelay);
    Require.that(backoff >= 1, "backoff must be at least 1, got " + backoff);
    Require.that(
        firstDelay.toMillis() * Math.pow(backoff, Math.max(0, delayed - 1))
            <= LONGEST_DELAY.toMillis(),
        "the last retry's delay must be at most 30 days");
  }

  /** Three immediate retries, then three that wait 10 s each. */
  public static Retry defaults() {
    return new Retry(3, 3, Duration.ofSeconds(10), 1);
  }

  /** Changes the number of immediate retries. */
  public Retry withImmediate(int retries) {
    return new Retry(retries, delayed, firstDelay, backoff);
  }

  /** Changes the number of delayed retries. */
  public Retry withDelayed(int retries) {
    return new Retry(immediate, retries, firstDelay, backoff);
  }

  /** Changes the first delay. */
  public Retry withFirstDelay(Duration delay) {
    return new Retry(immediate, delayed, delay, backoff);
  }

  /** Makes each delay this many times the one before. */
  public Retry withBackoff(double factor) {
    return new Retry(immediate, delayed, firstDelay, factor);
  }

  /** The wait that follows a message's nth failure, counted from 1, or none if it is parked. */
  public Optional<Duration> delayAfter(int failures) {
    if (failures <= immediate) {
      return Optional.of(Duration.ZERO);
    }
    int step = failures - immediate - 1;
    return step < delayed
        ? Optional.of(
            Duration.ofMillis(Math.round(firstDelay.toMillis() * Math.pow(backoff, step))))
        : Optional.empty();
  }
}
