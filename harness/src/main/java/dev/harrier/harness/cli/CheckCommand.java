package dev.harrier.harness.cli;

import dev.harrier.harness.run.RunFolder;
import dev.harrier.harness.run.RunResult;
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
    return Exit.of(List.of(result.verdict()));
  }
}
