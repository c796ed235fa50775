package dev.harrier.reports.compare;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One figure on both sides, and what its change means.
 *
 * @param baseline the geometric mean of {@code baselineRuns}
 * @param change a fraction of the baseline
 * @param note why the figure was judged in an unusual way or not at all; otherwise empty
 */
public record Figure(
    String name,
    Metric metric,
    @Nullable Double baseline,
    @Nullable Double candidate,
    List<Double> baselineRuns,
    List<Double> candidateRuns,
    @Nullable Double change,
    @Nullable Interval interval,
    Status status,
    String note) {

  /** Only {@link #WORSE} fails the gate. */
  public enum Status implements Spelling {
    WORSE,
    BETTER,
    /** The interval rules out a worsening past the threshold. */
    NO_WORSE,
    /** The interval allows a worsening past the threshold, and does not show one. */
    TOO_NOISY_TO_TELL,
    /** Without repeats there is no measure of noise. */
    ADVISORY,
    NOT_JUDGED
  }

  public String changeText() {
    return change == null ? Words.ABSENT : Words.change(change);
  }

  public String intervalText() {
    return interval == null ? Words.ABSENT : interval.text();
  }

  /** Whether this is a latency that was found worse, better or no worse. */
  boolean isJudgedLatency() {
    return metric.isLatency()
        && (status == Status.WORSE || status == Status.BETTER || status == Status.NO_WORSE);
  }

  /** Such as {@code p50 latency went from 3.5 ms to 5.7 ms (+63%)}. */
  public String describe() {
    return change == null
        ? name + ": " + note
        : "%s went from %s to %s (%s)"
            .formatted(name, metric.format(baseline), metric.format(candidate), changeText());
  }
}
