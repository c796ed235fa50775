package dev.harrier.harness.run;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A judged run: its summary, its folder and its HTML report. */
public record RunResult(Summary summary, Path folder, Path report) {
  public Verdict verdict() {
    return summary.verdict();
  }

  /** The keys of the expectations that were broken, such as {@code lost}. */
  public List<String> broken() {
    return summary.checks().stream()
        .filter(check -> check.outcome() == Check.Outcome.BROKEN)
        .map(Check::key)
        .toList();
  }

  /** The verdict with its reasons, for a terminal or a failed test. */
  public String describe() {
    String oneCase =
        Stream.ofNullable(summary.steps())
            .flatMap(steps -> steps.handler().stream())
            .flatMap(step -> step.cases().stream())
            .flatMap(each -> Stream.ofNullable(each.scenario()))
            .findFirst()
            .map(file -> "  one case   " + folder.resolve(file) + "\n")
            .orElse("");
    return Words.printable(VerdictText.of(summary) + oneCase + "  report     " + report);
  }
}
