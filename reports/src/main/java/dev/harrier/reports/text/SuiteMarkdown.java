package dev.harrier.reports.text;

import dev.harrier.reports.compare.Measure;
import dev.harrier.reports.format.Fact;
import dev.harrier.reports.format.StepWords;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.suite.UnfinishedRun;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
import java.util.stream.Collectors;

/** A suite in the size of a pull request's comment. */
public final class SuiteMarkdown {
  private SuiteMarkdown() {}

  public static String of(Suite suite) {
    Markdown page =
        new Markdown()
            .heading(2, "Harrier: " + Words.nameOf(suite.verdict()))
            .paragraph(suite.tally())
            .bullets(suite.unfinished().stream().map(UnfinishedRun::describe).toList())
            .table(
                List.of(
                    "Scenario",
                    "Subject",
                    "Verdict",
                    "Runs",
                    "Confirmed",
                    "Lost",
                    "Duplicated",
                    "Resumed in",
                    "p50",
                    "p99"),
                suite.scenarios().stream().map(SuiteMarkdown::row).toList());
    for (Repeats repeats : suite.scenarios()) {
      Summary worst = repeats.worst().summary();
      Steps steps = worst.steps();
      if (repeats.verdict() == Verdict.FAIL || repeats.verdict() == Verdict.INCONCLUSIVE) {
        page.heading(3, repeats.scenario())
            .paragraph(repeats.reason())
            .bullets(FailureLines.of(worst))
            .code(worst.run().command());
      } else if (repeats.verdict() == Verdict.PASS && steps != null) {
        page.heading(3, repeats.scenario())
            .paragraph("The pass covers " + StepWords.coverage(steps))
            .bullets(steps.bounds());
      }
    }
    return page.paragraph(
            Fact.shared(suite.summaries()).stream()
                .map(fact -> fact.name() + ": " + fact.value())
                .collect(Collectors.joining(" · ")))
        .toString();
  }

  private static List<String> row(Repeats repeats) {
    String mark =
        switch (repeats.verdict()) {
          case PASS -> "✅ ";
          case FAIL -> "❌ ";
          case INCONCLUSIVE -> "⚠️ ";
          case NOT_APPLICABLE -> "";
        };
    return List.of(
        repeats.scenario(),
        repeats.worst().summary().subject().name(),
        mark + Words.nameOf(repeats.verdict()),
        Words.number(repeats.runs().size()),
        Words.number(repeats.total(Messages::confirmed)),
        repeats.lost(),
        repeats.duplicated(),
        Measure.RESUMED.text(repeats.measured()),
        Measure.P50.text(repeats.measured()),
        Measure.P99.text(repeats.measured()));
  }
}
