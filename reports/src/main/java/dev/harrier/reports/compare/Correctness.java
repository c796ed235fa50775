package dev.harrier.reports.compare;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Verdict;
import org.jspecify.annotations.Nullable;

/** What the verdicts of one scenario mean for the gate, before any figure is looked at. */
record Correctness(Gate gate, String reason) {
  static Correctness of(@Nullable Repeats baseline, @Nullable Repeats candidate) {
    if (candidate == null) {
      return new Correctness(Gate.REGRESSION, "The scenario is missing from the candidate.");
    }
    return switch (candidate.verdict()) {
      // A failing baseline excuses nothing: it may have lost one message, and the candidate all.
      case FAIL ->
          new Correctness(
              Gate.REGRESSION,
              (baseline != null && baseline.verdict() == Verdict.FAIL
                      ? "The candidate fails, as the baseline did. "
                      : "The candidate fails. ")
                  + candidate.reason());
      case INCONCLUSIVE ->
          new Correctness(Gate.INCONCLUSIVE, "The candidate is inconclusive. " + doubt(candidate));
      case NOT_APPLICABLE ->
          baseline == null || baseline.verdict() == Verdict.NOT_APPLICABLE
              ? new Correctness(Gate.PASS, "The scenario does not apply.")
              : new Correctness(
                  Gate.REGRESSION,
                  "The scenario applied to the baseline, and not to the candidate. "
                      + candidate.reason());
      case PASS -> ofPassingCandidate(baseline, candidate);
    };
  }

  private static String doubt(Repeats side) {
    long unaccounted = side.total(Messages::unaccounted);
    return side.reason() + (unaccounted == 0 ? "" : " " + Words.unaccounted(unaccounted));
  }

  private static Correctness ofPassingCandidate(@Nullable Repeats baseline, Repeats candidate) {
    if (baseline == null || baseline.verdict() == Verdict.NOT_APPLICABLE) {
      return new Correctness(Gate.PASS, "The scenario is new, and the candidate passes.");
    }
    if (baseline.verdict() == Verdict.FAIL) {
      return new Correctness(Gate.PASS, "The candidate passes where the baseline failed.");
    }
    // A scenario without figures needs nothing from its baseline.
    if (baseline.verdict() == Verdict.INCONCLUSIVE && candidate.hasSteps()) {
      return new Correctness(
          Gate.PASS, "The candidate passes where the baseline was inconclusive.");
    }
    // With fewer than two passing runs no latency can be judged, so a slowdown would pass.
    if (baseline.verdict() == Verdict.INCONCLUSIVE && baseline.with(Verdict.PASS).size() < 2) {
      return new Correctness(
          Gate.INCONCLUSIVE, "The baseline is inconclusive, so run it again. " + doubt(baseline));
    }
    return new Correctness(Gate.PASS, "Both sides pass their checks.");
  }
}
