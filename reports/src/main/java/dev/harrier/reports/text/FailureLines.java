package dev.harrier.reports.text;

import dev.harrier.reports.format.StepWords;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Summary;
import java.util.ArrayList;
import java.util.List;

/** What kept a run from passing, one line each. */
final class FailureLines {
  private FailureLines() {}

  static List<String> of(Summary run) {
    List<String> lines = new ArrayList<>();
    Steps steps = run.steps();
    if (steps != null) {
      steps.gaps().forEach(gap -> lines.add(StepWords.describe(gap, steps)));
    }
    for (Cause cause : run.causes()) {
      lines.add("Cause: " + cause.describe());
      lines.add("Remedy: " + cause.remedy());
    }
    for (Check check : run.checks()) {
      if (check.outcome() == Check.Outcome.BROKEN) {
        lines.add(
            "%s: expected %s, measured %s"
                .formatted(check.key(), check.expected(), check.measured()));
      }
    }
    lines.addAll(run.doubts());
    if (run.messages().unaccounted() > 0) {
      lines.add(Words.unaccounted(run.messages().unaccounted()));
    }
    return lines;
  }
}
