package dev.harrier.benchmarks.library;

import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Metric;
import java.util.Map;

/**
 * A consumer and how it is tuned.
 *
 * @param subscriptions how many the broker sees once it has started
 */
record Setup(String name, String settings, int subscriptions, Starter starter) {
  /** Starts consuming; closing the result stops it. */
  interface Starter {
    AutoCloseable start(Site site) throws Exception;
  }

  Contender measuredBy(Measure measure) {
    return new Contender(name, settings, () -> measure.round(this));
  }

  interface Measure {
    Map<Metric, Double> round(Setup setup) throws Exception;
  }
}
