package dev.harrier.benchmarks.frame;

/** Something that each round measures, such as "messages/s". */
public record Metric(String unit, boolean moreIsBetter) {
  public static final Metric RATE = more("messages/s");

  /** A metric of which more is better. */
  public static Metric more(String unit) {
    return new Metric(unit, true);
  }

  /** A metric of which less is better. */
  public static Metric less(String unit) {
    return new Metric(unit, false);
  }
}
