package dev.harrier.benchmarks.frame;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The values of a contender's rounds, in the order of measuring. */
public record Spread(List<Double> values) {
  /** The middle value, or the mean of the two in the middle. */
  public double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** The median, and then the lowest and the highest. */
  public String text() {
    return "%s (%s to %s)"
        .formatted(text(median()), text(Collections.min(values)), text(Collections.max(values)));
  }

  /** Three significant digits, which is already more than rounds agree on. */
  static String text(double value) {
    NumberFormat format = NumberFormat.getInstance(Locale.US);
    format.setMaximumFractionDigits(9);
    return format.format(new BigDecimal(value, new MathContext(3)));
  }

  /** Every round's value. */
  public String all() {
    return values.stream().map(Spread::text).collect(Collectors.joining("; "));
  }
}
