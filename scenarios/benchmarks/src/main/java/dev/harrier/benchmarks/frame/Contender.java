package dev.harrier.benchmarks.frame;

import java.util.Map;

/**
 * One way of doing a contest's work.
 *
 * @param settings all that someone would need to know to repeat it; this is published
 */
public record Contender(String name, String settings, Round round) {
  /** Prepares, measures, and then verifies outside the timed part. A wrong result throws. */
  @FunctionalInterface
  public interface Round {
    Map<Metric, Double> run() throws Exception;
  }
}
