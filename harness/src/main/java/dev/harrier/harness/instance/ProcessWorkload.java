package dev.harrier.harness.instance;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Launch;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.subject.Invocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A command, run as a child process. */
record ProcessWorkload(Invocation invocation) implements Workload {
  @Override
  public Child start(Path log, List<Path> verbatimCopies) throws IOException {
    Launch launch =
        Child.command(invocation.command(), log)
            .folder(invocation.folder())
            // Harrier's own settings may hold an external broker's administrator password.
            .withoutVariables(variable -> variable.startsWith("HARRIER_EXTERNAL_"))
            .environment(invocation.environment())
            .hidingSecrets();
    if (!verbatimCopies.isEmpty()) {
      launch.verbatimCopies(verbatimCopies.get(0), verbatimCopies.get(1));
    }
    return launch.start();
  }
}
