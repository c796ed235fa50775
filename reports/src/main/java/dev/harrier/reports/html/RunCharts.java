package dev.harrier.reports.html;

import static dev.harrier.reports.html.Chart.Y.COUNT;
import static dev.harrier.reports.html.Chart.Y.LOG_MILLIS;
import static dev.harrier.reports.html.Chart.Y.RATE;

import dev.harrier.reports.html.Chart.Band;
import dev.harrier.reports.html.Chart.Line;
import dev.harrier.reports.html.Chart.Stroke;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Phase;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The charts of one run's report. */
public final class RunCharts {
  private static final List<String> PHASE_COLOURS = List.of("teal", "red", "amber", "violet");
  private static final int MOST_PHASE_CURVES = 8;

  private RunCharts() {}

  public static List<Chart> timeline(Summary run) {
    ChartLines lines = new ChartLines(run, 0);
    Timeline timeline = run.timeline();
    List<Band> faults = lines.faults();
    return Stream.of(
            Chart.overTime(
                "Latency",
                LOG_MILLIS,
                List.of(
                    lines.line(LOG_MILLIS, "p50", "blue", Stroke.SOLID, timeline.p50Micros()),
                    lines.line(LOG_MILLIS, "p99", "amber", Stroke.SOLID, timeline.p99Micros()),
                    lines.line(LOG_MILLIS, "max", "violet", Stroke.DOTS, timeline.maxMicros())),
                faults),
            Chart.overTime(
                "Messages a second",
                RATE,
                List.of(
                    lines.line(RATE, "completed", "teal", Stroke.FILLED, timeline.completed()),
                    lines.line(RATE, "offered", "grey", Stroke.DASHED, timeline.offered())),
                faults),
            Chart.overTime(
                "Messages waiting",
                COUNT,
                List.of(
                    lines.line(COUNT, "backlog", "violet", Stroke.FILLED, timeline.backlog()),
                    lines.line(
                        COUNT, "unacknowledged", "amber", Stroke.SOLID, timeline.unacknowledged())),
                faults),
            new Chart(
                "Instances",
                Chart.X.SECONDS,
                Chart.Y.LANES,
                List.of(),
                faults,
                run.lanes(),
                List.of()))
        .filter(Chart::hasData)
        .toList();
  }

  public static Chart percentiles(Summary run) {
    List<Line> curves = new ArrayList<>();
    if (run.latencyMicros() != null) {
      curves.add(ChartLines.curve("done", "blue", Stroke.SOLID, run.latencyMicros()));
    }
    if (run.confirmLatencyMicros() != null) {
      curves.add(ChartLines.curve("confirmed", "grey", Stroke.DASHED, run.confirmLatencyMicros()));
    }
    for (int i = 0; i < Math.min(run.phases().size(), MOST_PHASE_CURVES); i++) {
      Phase phase = run.phases().get(i);
      if (phase.latencyMicros() != null) {
        curves.add(
            ChartLines.curve(
                phase.name(),
                PHASE_COLOURS.get(i % PHASE_COLOURS.size()),
                Stroke.HIDDEN,
                phase.latencyMicros()));
      }
    }
    return Chart.ofPercentiles(curves);
  }

  /** The stretch of the timeline, in seconds, that shows a fault and the recovery from it. */
  public static String window(Fault fault) {
    return window(fault.startMillis(), fault.disturbedUntilMillis());
  }

  public static String window(long fromMillis, long toMillis) {
    return (fromMillis - 1000) / 1000.0 + " " + (toMillis + 1500) / 1000.0;
  }
}
