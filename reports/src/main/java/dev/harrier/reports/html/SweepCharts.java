package dev.harrier.reports.html;

import dev.harrier.reports.suite.Sweep;
import dev.harrier.reports.summary.Latency;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws latency against a swept setting. */
public final class SweepCharts {
  private SweepCharts() {}

  public static Chart latency(Sweep sweep) {
    List<Double> x = IntStream.range(0, sweep.points().size()).asDoubleStream().boxed().toList();
    List<@Nullable Double> p99 = new ArrayList<>();
    List<@Nullable Double> p50 = new ArrayList<>();
    for (Sweep.Point point : sweep.points()) {
      p99.add(point.typical(Latency::p99));
      p50.add(point.typical(Latency::p50));
    }
    // On a linear scale, one overloaded point would flatten all the others.
    return Chart.ofCategories(
        "Latency against " + sweep.setting(),
        Chart.Y.LOG_MILLIS,
        List.of(
            new Chart.Line("p99", "amber", Chart.Stroke.SOLID, x, p99),
            new Chart.Line("p50", "blue", Chart.Stroke.SOLID, x, p50)),
        sweep.points().stream()
            .map(
                point ->
                    new Chart.Category(point.value(), point.value(), point.repeats().verdict()))
            .toList());
  }
}
