package dev.harrier.harness.cli;

import dev.harrier.reports.Reports;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Makes one suite of its shards.")
final class MergeCommand extends Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description = "What \"run --shard\" wrote, or folders that hold such.")
  private List<Path> shards = new ArrayList<>();

  @Option(names = "--out", paramLabel = "DIR", description = "A new folder for the suite.")
  private Path out = freshFolder("merged-");

  @Override
  public Integer call() {
    Suite suite = Reports.merge(shards, out);
    for (Repeats each : suite.scenarios()) {
      if (each.verdict() == Verdict.FAIL || each.verdict() == Verdict.INCONCLUSIVE) {
        out().println(line(each.verdict(), each.scenario() + ": " + each.reason()));
      }
    }
    out().println(line(suite.verdict(), suite.tally()));
    out().println("Report: " + out.resolve(Suite.PAGE_NAME));
    return Exit.of(List.of(suite.verdict()));
  }

  private static String line(Verdict verdict, String text) {
    return verdict.text().toUpperCase(Locale.ROOT) + "  " + text;
  }
}
