package dev.harrier.benchmarks.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One contender's median against the best of its peers' medians.
 *
 * @param key its name in ratios.json, which has the worst of the contests that share the key
 * @param cost whether it says how many times worse, and its target is an upper bound
 */
public record Ratio(
    String key,
    Metric metric,
    Contender ours,
    List<Contender> peers,
    boolean cost,
    @Nullable Double target) {

  /** How many times better than the best peer, whichever way the metric runs. */
  public static Ratio gain(String key, Metric metric, Contender ours, List<Contender> peers) {
    return new Ratio(key, metric, ours, peers, false, null);
  }

  /** How many times worse than the best peer. */
  public static Ratio cost(String key, Metric metric, Contender ours, List<Contender> peers) {
    return new Ratio(key, metric, ours, peers, true, null);
  }

  /** The least gain, or the highest cost, that is aimed for. */
  public Ratio withTarget(double bound) {
    return new Ratio(key, metric, ours, peers, cost, bound);
  }
}
