package dev.harrier.reports.compare;

import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One figure that can be read from a run, where the run has it.
 *
 * @param resumption whether a run that lacks this figure is one that never resumed
 */
public record Measure(
    String name, Metric metric, boolean resumption, Function<Summary, @Nullable Double> read) {

  public static final Measure THROUGHPUT =
      new Measure(
          "throughput",
          Metric.THROUGHPUT,
          false,
          run -> Double.isFinite(run.throughputPerSecond()) ? run.throughputPerSecond() : null);
  public static final Measure P50 = latency(Metric.P50, Latency::p50);
  public static final Measure P99 = latency(Metric.P99, Latency::p99);
  public static final Measure P999 = latency(Metric.P999, Latency::p999);
  public static final Measure RESUMED = recovery("resumed", true, fault -> true);

  /** Every figure that some run has. Faults of one kind count once, by their slowest recovery. */
  static List<Measure> in(List<Summary> runs) {
    List<Measure> all = new ArrayList<>();
    for (String kind : faultKinds(runs)) {
      Predicate<Fault> ofKind = fault -> fault.kind().equals(kind);
      all.add(recovery("resumed after " + kind, true, ofKind));
      all.add(recovery("held messages done after " + kind, false, ofKind));
    }
    all.addAll(List.of(THROUGHPUT, P50, P99, P999));
    return all.stream().filter(measure -> !measure.values(runs).isEmpty()).toList();
  }

  static List<String> faultKinds(List<Summary> runs) {
    return runs.stream()
        .flatMap(run -> run.faults().stream())
        .map(Fault::kind)
        .distinct()
        .sorted()
        .toList();
  }

  /** A run that tried every step has none: it times a handful of messages, most of them faulted. */
  public List<Double> values(List<Summary> runs) {
    return runs.stream()
        .filter(run -> run.steps() == null)
        .map(read)
        .filter(Objects::nonNull)
        .toList();
  }

  /** The geometric mean over the runs that have the figure. */
  public @Nullable Double typical(List<Summary> runs) {
    List<Double> values = values(runs);
    if (values.stream().distinct().count() <= 1) {
      return values.isEmpty() ? null : values.get(0);
    }
    return Math.exp(Interval.mean(logs(values)));
  }

  public String text(List<Summary> runs) {
    return metric.format(typical(runs));
  }

  double[] logs(List<Double> values) {
    return values.stream()
        .mapToDouble(value -> Math.log(Math.max(value, metric.resolution())))
        .toArray();
  }

  private static Measure latency(Metric metric, Function<Latency, @Nullable Long> percentile) {
    return new Measure(
        metric.text() + " latency",
        metric,
        false,
        run -> {
          Long micros = run.latencyMicros() == null ? null : percentile.apply(run.latencyMicros());
          return micros == null ? null : micros / 1000.0;
        });
  }

  private static Measure recovery(String name, boolean resumption, Predicate<Fault> which) {
    return new Measure(
        name,
        Metric.RECOVERY,
        resumption,
        run ->
            run.faults().stream()
                .filter(which.and(Fault::hit))
                .map(fault -> resumption ? fault.resumedMillis() : fault.heldDoneMillis())
                .filter(Objects::nonNull)
                .map(Long::doubleValue)
                .max(Double::compare)
                .orElse(null));
  }
}
