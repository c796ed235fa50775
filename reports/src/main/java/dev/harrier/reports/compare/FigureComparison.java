package dev.harrier.reports.compare;

import static java.util.Collections.max;
import static java.util.Collections.min;

import dev.harrier.reports.compare.Figure.Status;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One figure on both sides, before it is judged. Judging is a second step, because the risk of a
 * false alarm is shared among all the figures of a comparison.
 *
 * @param obstacle why the figure cannot be judged, or empty
 */
record FigureComparison(
    Measure measure, List<Summary> baseline, List<Summary> candidate, String obstacle) {
  /** Changes that timers, jitter and a busy machine do not explain, even between single runs. */
  private static final Threshold GROSS_RECOVERY = new Threshold(1, 5000);

  private static final Threshold GROSS_THROUGHPUT = new Threshold(0.5, 0);

  /** Whether the figure gets an interval, and so takes a share of the risk of a false alarm. */
  boolean hasSpread() {
    return obstacle.isEmpty()
        && measure.values(baseline).size() > 1
        && measure.values(candidate).size() > 1;
  }

  Figure judge(Thresholds thresholds, double riskPerWeight) {
    Metric metric = measure.metric();
    Double before = measure.typical(baseline);
    Double after = measure.typical(candidate);
    if (!obstacle.isEmpty()) {
      return figure(null, Status.NOT_JUDGED, obstacle);
    }
    if (before == null) {
      return figure(null, Status.NOT_JUDGED, "the baseline has no such figure");
    }
    if (after == null) {
      return stoppedResuming()
          ? figure(null, Status.WORSE, "every baseline run resumed, and no candidate run did")
          : figure(null, Status.NOT_JUDGED, "the candidate has no such figure");
    }
    Threshold threshold = thresholds.of(metric);
    double worsening = metric.higherIsWorse() ? after - before : before - after;
    Interval interval = null;
    Status status = Status.ADVISORY;
    if (hasSpread()) {
      interval =
          Interval.of(
              measure.logs(measure.values(baseline)),
              measure.logs(measure.values(candidate)),
              riskPerWeight * metric.weight);
      status = status(interval, threshold, worsening, before);
    }
    if (status != Status.WORSE && threshold.isPassedBy(worsening, before) && isGross()) {
      return figure(interval, Status.WORSE, "too large a change to be noise");
    }
    return figure(interval, status, gaps());
  }

  private String gaps() {
    int lacking = candidate.size() - measure.values(candidate).size();
    return lacking == 0
        ? ""
        : "absent from " + lacking + " of " + candidate.size() + " candidate runs";
  }

  private Status status(Interval interval, Threshold threshold, double worsening, double before) {
    boolean higherIsWorse = measure.metric().higherIsWorse();
    double leastWorsening = higherIsWorse ? interval.low() : -interval.high();
    double mostWorsening = higherIsWorse ? interval.high() : -interval.low();
    if (leastWorsening > 0 && threshold.isPassedBy(worsening, before)) {
      return Status.WORSE;
    }
    if (mostWorsening < 0 && threshold.isPassedBy(-worsening, before)) {
      return Status.BETTER;
    }
    double most = mostWorsening * Math.max(before, measure.metric().resolution());
    return threshold.isPassedBy(most, before) ? Status.TOO_NOISY_TO_TELL : Status.NO_WORSE;
  }

  /**
   * Whether every baseline run resumed and no candidate run did. Both sides need repeats, because a
   * single run may have had no work left to resume with.
   */
  private boolean stoppedResuming() {
    return measure.resumption()
        && candidate.size() > 1
        && baseline.size() > 1
        && measure.values(baseline).size() == baseline.size();
  }

  /** Whether even the candidate's best run is grossly worse than the baseline's worst. */
  private boolean isGross() {
    List<Double> before = measure.values(baseline);
    List<Double> after = measure.values(candidate);
    return switch (measure.metric()) {
      case RECOVERY -> GROSS_RECOVERY.isPassedBy(min(after) - max(before), max(before));
      case THROUGHPUT -> GROSS_THROUGHPUT.isPassedBy(min(before) - max(after), min(before));
      case P50, P99, P999 -> false;
    };
  }

  private Figure figure(@Nullable Interval interval, Status status, String note) {
    Double before = measure.typical(baseline);
    Double after = measure.typical(candidate);
    double least = measure.metric().resolution();
    return new Figure(
        measure.name(),
        measure.metric(),
        before,
        after,
        measure.values(baseline),
        measure.values(candidate),
        before == null || after == null
            ? null
            : Math.max(after, least) / Math.max(before, least) - 1,
        interval,
        status,
        note);
  }
}
