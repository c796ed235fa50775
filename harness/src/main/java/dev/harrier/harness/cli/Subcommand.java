package dev.harrier.harness.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What all commands share: somewhere to print, and an exit code to give. */
abstract class Subcommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  PrintWriter out() {
    return PrintableWriter.to(rawOut());
  }

  /** For a writer that moves the cursor itself, and so must filter what it is given. */
  PrintWriter rawOut() {
    return Objects.requireNonNull(spec).commandLine().getOut();
  }

  /** A new folder under {@code harrier-out}, named after the time. */
  static Path freshFolder(String prefix) {
    String time =
        LocalDateTime.now(ZoneId.systemDefault())
            .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss"));
    return Path.of("harrier-out", prefix + time + "-" + ProcessHandle.current().pid());
  }
}
