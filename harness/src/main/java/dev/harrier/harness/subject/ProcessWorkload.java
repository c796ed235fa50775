package dev.harrier.harness.subject;

import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Launch;
import dev.harrier.harness.process.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A command, run as a child process. */
record ProcessWorkload(Invocation invocation) implements Workload {
  @Override
  public Child start(Path log, List<Path> verbatimCopies) throws IOException {
    Launch launch = invocation.launch(log);
    if (!verbatimCopies.isEmpty()) {
      launch.verbatimCopies(verbatimCopies.get(0), verbatimCopies.get(1));
    }
    return launch.start();
  }
}
