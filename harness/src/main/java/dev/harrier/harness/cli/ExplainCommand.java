package dev.harrier.harness.cli;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.run.RunFolder;
import dev.harrier.harness.run.VerdictText;
import dev.harrier.reports.summary.Story;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Tells one message's story.")
final class ExplainCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "RUN_DIR", description = "One run's folder.")
  private Path folder = Path.of("");

  @Parameters(index = "1", paramLabel = "ID", description = "Its id, or its number from 0.")
  private String id = "";

  @Override
  public Integer call() {
    Story story =
        new RunFolder(folder)
            .explain(id)
            .orElseThrow(
                () -> new InputException("The run sent no message " + Names.quote(id) + "."));
    out().println(VerdictText.of(story));
    return Exit.PASS;
  }
}
