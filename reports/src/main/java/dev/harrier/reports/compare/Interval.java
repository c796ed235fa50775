package dev.harrier.reports.compare;

import dev.harrier.reports.format.Words;
import java.util.Arrays;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * Where the true change lies, as fractions of the baseline.
 *
 * <p>The runs are the samples, since one run's messages are correlated. Their logarithms go into
 * Student's t with pooled variance. With equally many runs a side that is Welch's statistic, but
 * keeps four degrees of freedom for three runs a side where Welch's can fall to two. With unequal
 * numbers, pooling can understate the error, so the larger of the two errors is used.
 */
public record Interval(double low, double high) {
  /**
   * Takes the logarithms of at least two runs a side.
   *
   * @param risk the chance that the truth lies beyond either one of the ends
   */
  static Interval of(double[] baseline, double[] candidate, double risk) {
    return new Interval(
        Math.expm1(leastRise(baseline, candidate, risk)),
        Math.expm1(-leastRise(candidate, baseline, risk)));
  }

  /**
   * A hiccup in one run of the higher side widens the spread more than it moves the mean, so making
   * that run worse would hide a rise. The bound is therefore also taken with that run brought back
   * to the next highest, at the price of one degree of freedom.
   */
  private static double leastRise(double[] from, double[] to, double risk) {
    int freedom = from.length + to.length - 2;
    double plain = bound(from, to, freedom, risk);
    if (to.length < 3) {
      return plain;
    }
    double[] capped = Arrays.stream(to).sorted().toArray();
    capped[capped.length - 1] = capped[capped.length - 2];
    return Math.max(plain, bound(from, capped, freedom - 1, risk));
  }

  private static double bound(double[] from, double[] to, int freedom, double risk) {
    double n = from.length;
    double m = to.length;
    double pooled = (squares(from) + squares(to)) / (n + m - 2) * (1 / n + 1 / m);
    double separate = squares(from) / (n - 1) / n + squares(to) / (m - 1) / m;
    double t = TDistribution.of(freedom).inverseSurvivalProbability(risk);
    return mean(to) - mean(from) - t * Math.sqrt(Math.max(pooled, separate));
  }

  static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double squares(double[] values) {
    double mean = mean(values);
    return Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
  }

  public String text() {
    return Words.change(low) + " to " + (high > 999 ? "over ×1,000" : Words.change(high));
  }
}
