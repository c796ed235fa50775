package dev.harrier.reports.compare;

import dev.harrier.reports.summary.ReportException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The threshold of each metric. Immutable. */
public final class Thresholds {
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d{1,12}(?:\\.\\d+)?)\\s*(%|us|µs|ms|s|/s)");

  private final Map<Metric, Threshold> byMetric;

  private Thresholds(Map<Metric, Threshold> byMetric) {
    this.byMetric = byMetric;
  }

  public static Thresholds defaults() {
    Map<Metric, Threshold> usual = new EnumMap<>(Metric.class);
    EnumSet.allOf(Metric.class).forEach(metric -> usual.put(metric, metric.usualThreshold()));
    return new Thresholds(usual);
  }

  /**
   * Applies what a user typed, such as {@code p99=20%}, {@code latency=2ms}, {@code
   * throughput=50/s} or {@code p50=5%,0.2ms,recovery=1s}. An amount with no name belongs to the
   * name before it, or else to every metric that it fits. A limit that is not given keeps its
   * value.
   *
   * @throws ReportException if the text cannot be read
   */
  public Thresholds with(String setting) {
    Map<Metric, Threshold> changed = new EnumMap<>(byMetric);
    Set<Metric> metrics = EnumSet.allOf(Metric.class);
    for (String part : setting.toLowerCase(Locale.ROOT).split(",", -1)) {
      int equals = part.indexOf('=');
      if (equals >= 0) {
        metrics = named(part.substring(0, equals).strip(), setting);
      }
      Matcher amount = AMOUNT.matcher(part.substring(equals + 1).strip());
      if (!amount.matches()) {
        throw refusal(
            setting, "each amount needs a unit, as in p99=20%, p50=0.5ms or throughput=50/s");
      }
      String unit = amount.group(2);
      List<Metric> fitting = metrics.stream().filter(metric -> fits(unit, metric)).toList();
      if (fitting.isEmpty()) {
        throw refusal(
            setting, "throughput takes % or /s, and the other figures take %, us, ms or s");
      }
      for (Metric metric : fitting) {
        changed.computeIfPresent(
            metric, (key, old) -> set(old, Double.parseDouble(amount.group(1)), unit));
      }
    }
    return new Thresholds(changed);
  }

  public Threshold of(Metric metric) {
    return Objects.requireNonNull(byMetric.get(metric));
  }

  private static boolean fits(String unit, Metric metric) {
    return unit.equals("%") || unit.equals("/s") == (metric == Metric.THROUGHPUT);
  }

  private static Threshold set(Threshold old, double amount, String unit) {
    return switch (unit) {
      case "%" -> new Threshold(amount / 100, old.absolute());
      case "us", "µs" -> new Threshold(old.relative(), amount / 1000);
      case "s" -> new Threshold(old.relative(), amount * 1000);
      default -> new Threshold(old.relative(), amount);
    };
  }

  private static Set<Metric> named(String name, String setting) {
    return switch (name) {
      case "recovery" -> Set.of(Metric.RECOVERY);
      case "throughput" -> Set.of(Metric.THROUGHPUT);
      case "latency" -> Set.of(Metric.P50, Metric.P99, Metric.P999);
      case "p50" -> Set.of(Metric.P50);
      case "p99" -> Set.of(Metric.P99);
      case "p99.9", "p999" -> Set.of(Metric.P999);
      default ->
          throw refusal(
              setting, "the figures are recovery, throughput, latency, p50, p99 and p99.9");
    };
  }

  private static ReportException refusal(String setting, String why) {
    return new ReportException("cannot read the threshold \"" + setting + "\": " + why);
  }
}
