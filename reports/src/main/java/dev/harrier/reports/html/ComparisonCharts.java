package dev.harrier.reports.html;

import dev.harrier.reports.compare.Measure;
import dev.harrier.reports.compare.Metric;
import dev.harrier.reports.compare.ScenarioComparison;
import dev.harrier.reports.compare.Trend;
import dev.harrier.reports.html.Chart.Band;
import dev.harrier.reports.html.Chart.Line;
import dev.harrier.reports.html.Chart.Stroke;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Timeline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The charts that lay releases over one another. */
public final class ComparisonCharts {
  private static final int MOST_RUNS_DRAWN = 5;

  private ComparisonCharts() {}

  /** One run to draw, with its time counted from its first fault. */
  private record Drawn(String label, String colour, ChartLines lines) {
    Line line(Chart.Y y, Column column) {
      return lines.line(y, label, colour, Stroke.SOLID, column.of(lines.run().timeline()));
    }
  }

  private interface Column {
    List<? extends @Nullable Long> of(Timeline timeline);
  }

  public static Chart percentiles(ScenarioComparison scenario) {
    List<Line> curves = new ArrayList<>();
    for (Drawn run : drawn(scenario)) {
      Latency latency = run.lines().run().latencyMicros();
      if (latency != null) {
        curves.add(ChartLines.curve(run.label(), run.colour(), Stroke.SOLID, latency));
      }
    }
    return Chart.ofPercentiles(curves);
  }

  public static List<Chart> timeline(ScenarioComparison scenario) {
    List<Drawn> runs = drawn(scenario);
    return Stream.of(
            overlay("p50 latency", Chart.Y.LOG_MILLIS, runs, Timeline::p50Micros),
            overlay("Slowest message", Chart.Y.LOG_MILLIS, runs, Timeline::maxMicros),
            overlay("Completed a second", Chart.Y.RATE, runs, Timeline::completed),
            overlay("Backlog", Chart.Y.COUNT, runs, Timeline::backlog))
        .filter(Chart::hasData)
        .toList();
  }

  /** One figure across releases: its typical value, between its lowest and highest run. */
  public static Chart trend(Trend.History history, Measure measure) {
    List<@Nullable Double> typical = new ArrayList<>();
    List<@Nullable Double> lowest = new ArrayList<>();
    List<@Nullable Double> highest = new ArrayList<>();
    List<Double> x = new ArrayList<>();
    List<String> labels = AxisLabels.of(history.steps().stream().map(Trend.Step::release).toList());
    List<Chart.Category> releases = new ArrayList<>();
    for (Trend.Step step : history.steps()) {
      int place = releases.size();
      if (!step.comparable()) {
        // An empty point halfway from the release before breaks the line.
        x.add(place - 0.5);
        Stream.of(typical, lowest, highest).forEach(line -> line.add(null));
      }
      List<Double> values = measure.values(step.measured());
      x.add((double) place);
      typical.add(measure.typical(step.measured()));
      lowest.add(values.size() < 2 ? null : Collections.min(values));
      highest.add(values.size() < 2 ? null : Collections.max(values));
      releases.add(
          new Chart.Category(
              step.release(),
              labels.get(place),
              step.repeats() == null ? null : step.repeats().verdict()));
    }
    return Chart.ofCategories(
        measure.name(),
        measure.metric() == Metric.THROUGHPUT ? Chart.Y.RATE : Chart.Y.MILLIS,
        List.of(
            new Line("typical", "blue", Stroke.SOLID, x, typical),
            new Line("lowest", "grey", Stroke.DOTS, x, lowest),
            new Line("highest", "grey", Stroke.DOTS, x, highest)),
        releases);
  }

  /**
   * Where a change lies on an interval's bar, from 0 (a quarter) over 50 (none) to 100 (fourfold).
   */
  public static String place(double change) {
    double place = 50 + 50 * Math.log1p(change) / Math.log(4);
    return String.format(Locale.ROOT, "%.1f%%", Math.max(0, Math.min(100, place)));
  }

  private static Chart overlay(String title, Chart.Y y, List<Drawn> runs, Column column) {
    List<Band> faults = runs.get(runs.size() - 1).lines().faults();
    return Chart.overTime(title, y, runs.stream().map(run -> run.line(y, column)).toList(), faults);
  }

  private static List<Drawn> drawn(ScenarioComparison scenario) {
    return Stream.concat(
            side("baseline", "blue", scenario.baseline()),
            side("candidate", "amber", scenario.candidate()))
        .toList();
  }

  private static Stream<Drawn> side(String name, String colour, @Nullable Repeats repeats) {
    List<Summary> runs = repeats == null ? List.of() : repeats.summaries();
    return IntStream.range(0, Math.min(runs.size(), MOST_RUNS_DRAWN))
        .mapToObj(
            i -> {
              Summary run = runs.get(i);
              long origin = run.faults().stream().mapToLong(Fault::startMillis).min().orElse(0);
              return new Drawn(
                  runs.size() > 1 ? name + " " + (i + 1) : name,
                  colour,
                  new ChartLines(run, origin));
            });
  }
}
