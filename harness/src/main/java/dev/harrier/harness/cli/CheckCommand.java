package dev.harrier.harness.cli;

import dev.harrier.harness.run.RunFolder;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.run.SuiteIndex;
import dev.harrier.reports.Reports;
import dev.harrier.reports.summary.ReportException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Judges a run again from its ledger, with no broker.")
final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "RUN_DIR", description = "One run's folder.")
  private Path folder = Path.of("");

  @Override
  public Integer call() {
    RunResult result = new RunFolder(folder).judge();
    out().println(result.describe());
    try {
      Reports.suiteOf(folder).map(SuiteIndex::new).ifPresent(SuiteIndex::renew);
    } catch (ReportException | UncheckedIOException e) {
      // The run has its verdict all the same, and the exit code is that verdict's.
      out().println("The suite's index was not renewed: " + e.getMessage());
    }
    return Exit.of(List.of(result.verdict()));
  }
}
