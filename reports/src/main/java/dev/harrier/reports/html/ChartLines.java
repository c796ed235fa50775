package dev.harrier.reports.html;

import dev.harrier.reports.html.Chart.Band;
import dev.harrier.reports.html.Chart.Line;
import dev.harrier.reports.html.Chart.Stroke;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Makes a chart's lines from one run, with time counted from {@code originMillis}. */
record ChartLines(Summary run, long originMillis) {
  private static final int POINTS_PER_NINE = 20;

  /** One column of the timeline, in the unit of the axis that it is drawn on. */
  Line line(
      Chart.Y axis,
      String label,
      String colour,
      Stroke stroke,
      List<? extends @Nullable Long> column) {
    List<@Nullable Double> values = new ArrayList<>();
    for (Long value : column) {
      values.add(value == null ? null : inUnitOf(axis, value));
    }
    return new Line(label, colour, stroke, bucketEnds(), values);
  }

  private double inUnitOf(Chart.Y axis, long value) {
    return switch (axis) {
      // A logarithmic axis has no zero.
      case LOG_MILLIS, MILLIS -> Math.max(1, value) / 1000.0;
      case RATE -> Math.round(value * 1e5 / run.timeline().bucketMillis()) / 100.0;
      case COUNT, LANES -> (double) value;
    };
  }

  List<Band> faults() {
    return run.faults().stream()
        .map(
            fault ->
                new Band(
                    fault.kind() + (fault.hit() ? "" : " (missed)"),
                    seconds(fault.startMillis()),
                    seconds(fault.endMillis()),
                    seconds(fault.disturbedUntilMillis()),
                    marks(fault)))
        .toList();
  }

  /**
   * Moments that lie within one point of the timeline get one mark, since a chart cannot show them
   * apart.
   */
  private List<Chart.Mark> marks(Fault fault) {
    Fault.Recovery recovery = fault.recovery();
    if (recovery == null) {
      return List.of();
    }
    List<Chart.Mark> marks = new ArrayList<>();
    long step = run.timeline().bucketMillis();
    Long resumed = recovery.resumedAtMillis();
    if (resumed != null && (!recovery.complete() || recovery.endMillis() - resumed >= step)) {
      marks.add(new Chart.Mark("resumed", seconds(resumed)));
    }
    if (recovery.complete()
        && (resumed != null || recovery.endMillis() - fault.endMillis() >= step)) {
      marks.add(new Chart.Mark("recovered", seconds(recovery.endMillis())));
    }
    return marks;
  }

  /** The percentile curve, as far as the samples support it. */
  static Line curve(String label, String colour, Stroke stroke, Latency latency) {
    Histogram histogram = latency.decode();
    List<Double> x = new ArrayList<>();
    List<@Nullable Double> y = new ArrayList<>();
    for (int step = 1; ; step++) {
      double oneIn = Math.round(Math.pow(10, (double) step / POINTS_PER_NINE) * 100) / 100.0;
      if (oneIn > histogram.getTotalCount()) {
        return new Line(label, colour, stroke, x, y);
      }
      x.add(oneIn);
      y.add(Math.max(1, histogram.getValueAtPercentile(100 - 100 / oneIn)) / 1000.0);
    }
  }

  private List<Double> bucketEnds() {
    Timeline timeline = run.timeline();
    return LongStream.rangeClosed(1, timeline.offered().size())
        .mapToObj(i -> seconds(i * timeline.bucketMillis()))
        .toList();
  }

  private double seconds(long millis) {
    return (millis - originMillis) / 1000.0;
  }
}
