package dev.harrier.benchmarks.frame;

import java.util.List;

/**
 * Contenders that do the same work.
 *
 * @param metrics what every round returns, in the order to show
 * @param simultaneous whether all rounds run at once with no warm-up, which suits only work that
 *     waits on timers
 */
public record Contest(
    String name,
    String work,
    List<Metric> metrics,
    List<Contender> contenders,
    List<Ratio> ratios,
    boolean simultaneous) {

  /** A contest whose contenders take turns. */
  public Contest(
      String name,
      String work,
      List<Metric> metrics,
      List<Contender> contenders,
      List<Ratio> ratios) {
    this(name, work, metrics, contenders, ratios, false);
  }
}
