package dev.harrier.harness.cli;

import dev.harrier.reports.ComparisonResult;
import dev.harrier.reports.Reports;
import dev.harrier.reports.compare.Thresholds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Compares releases, and fails on a regression.")
final class CompareCommand extends Subcommand {
  @Parameters(
      arity = "2..*",
      paramLabel = "RESULTS",
      description = "Runs or suites, oldest first: BASE CANDIDATE. Three or more give a trend.")
  private List<Path> releases = new ArrayList<>();

  @Option(names = "--out", paramLabel = "DIR", description = "Where the comparison goes.")
  private Path out = freshFolder("comparison-");

  @Option(names = "--threshold", paramLabel = "LIMIT", description = "Such as p99=20%% or p50=1ms.")
  private List<String> limits = new ArrayList<>();

  @Override
  public Integer call() {
    Thresholds thresholds = Thresholds.defaults();
    for (String limit : limits) {
      thresholds = thresholds.with(limit);
    }
    ComparisonResult result = Reports.compare(releases, thresholds, out);
    out().println(result.text());
    out().println("Report: " + result.page());
    result.trend().ifPresent(trend -> out().println("Trend: " + trend));
    return switch (result.gate()) {
      case PASS -> Exit.PASS;
      case REGRESSION -> Exit.FAIL;
      case INCONCLUSIVE -> Exit.INCONCLUSIVE;
    };
  }
}
