package dev.harrier.benchmarks.frame;

import java.util.List;

/**
 * Contenders that do the same work.
 *
 * @param metrics what every round returns, in the order to show
 */
public record Contest(
    String name,
    String work,
    List<Metric> metrics,
    List<Contender> contenders,
    List<Ratio> ratios,
    Pace pace) {
  /** How its rounds are run. */
  public enum Pace {
    IN_TURN,
    /** Three times the rounds and warm-ups, for a tail that a few chance stalls would decide. */
    IN_MANY_TURNS,
    /** With no warm-up, for work that starts its own processes. */
    IN_COLD_TURNS,
    /** All at once with no warm-up, which suits only work that waits on timers. */
    TOGETHER
  }

  /** A contest whose contenders take turns. */
  public Contest(
      String name,
      String work,
      List<Metric> metrics,
      List<Contender> contenders,
      List<Ratio> ratios) {
    this(name, work, metrics, contenders, ratios, Pace.IN_TURN);
  }
}
