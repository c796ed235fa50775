package dev.harrier.harness.process;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** How to start a {@link Child}. Not thread-safe; may be started more than once. */
public final class Launch {
  private final List<String> command;
  private final Path log;
  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private Path folder = Path.of("").toAbsolutePath();
  private long logLimitBytes = CappedFile.LOG_LIMIT_BYTES;
  private boolean hidesSecrets;
  private List<String> furtherSecrets = List.of();
  private List<Path> verbatim = List.of();

  Launch(List<String> command, Path log) {
    if (command.isEmpty()) {
      throw new IllegalArgumentException("the command is empty");
    }
    this.command = List.copyOf(command);
    this.log = log;
  }

  /** The working folder; by default this JVM's. */
  public Launch folder(Path workingFolder) {
    folder = workingFolder.toAbsolutePath();
    return this;
  }

  /** Adds to the environment, which starts as this JVM's. */
  public Launch environment(Map<String, String> variables) {
    environment.putAll(variables);
    return this;
  }

  /** Removes the variables, so far inherited or added, whose names match. */
  public Launch withoutVariables(Predicate<String> names) {
    environment.keySet().removeIf(names);
    return this;
  }

  /**
   * The most that this child may add to its log; 256 MiB by default. See {@link
   * Child#logCutBecause}.
   */
  public Launch logLimit(long bytes) {
    logLimitBytes = bytes;
    return this;
  }

  /** Keeps the secrets of its environment and its command out of its log and its tail. */
  public Launch hidingSecrets() {
    hidesSecrets = true;
    return this;
  }

  /** As {@link #hidingSecrets()}, and with secrets that the child has from elsewhere. */
  public Launch hidingSecrets(List<String> further) {
    furtherSecrets = List.copyOf(further);
    return hidingSecrets();
  }

  /**
   * Also appends its output, with nothing hidden, to files that the caller keeps private. The two
   * streams then get a pipe each, because in one a buffered stream's lines are cut by the other's.
   */
  public Launch verbatimCopies(Path standardOutput, Path standardError) {
    verbatim = List.of(standardOutput, standardError);
    return this;
  }

  /**
   * Starts the child, with empty standard input.
   *
   * @throws IOException if the program or folder is missing, or the log cannot be opened
   */
  public Child start() throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new IOException("the folder " + folder + " does not exist");
    }
    String program = command.get(0);
    if (Programs.find(program, environment.getOrDefault("PATH", ""), folder).isEmpty()) {
      throw new IOException(
          program.contains("/")
              ? folder.resolve(program).normalize() + " is not an executable file"
              : "the program \"" + program + "\" is not on PATH");
    }
    Reaper reaper = Reaper.get();
    String mark = reaper.newMark();
    ProcessBuilder builder =
        new ProcessBuilder(Programs.inNewSession(command))
            .directory(folder.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(verbatim.isEmpty());
    // Untouched variables keep their bytes, even where the locale cannot decode them.
    builder.environment().keySet().retainAll(environment.keySet());
    environment.forEach(
        (name, value) -> {
          if (!value.equals(System.getenv(name))) {
            builder.environment().put(name, value);
          }
        });
    builder.environment().put(Reaper.MARK_VARIABLE, mark);

    // The JDK closes its own pipe when the child exits, which would cut off a grandchild's output.
    List<FileChannel> bothEnds = new ArrayList<>();
    try (TempFolder scratch = TempFolder.create("pipe")) {
      Redaction redaction =
          hidesSecrets ? Redaction.of(environment, command, furtherSecrets) : null;
      List<OutputLog> outputs = new ArrayList<>();
      for (int stream = 0; stream < Math.max(1, verbatim.size()); stream++) {
        Path pipe = scratch.path().resolve("output" + stream);
        if (!reaper.ask("fifo", pipe)) {
          throw new IOException("cannot create the pipe " + pipe);
        }
        // Holding both ends lets each side open without waiting for the other.
        bothEnds.add(FileChannel.open(pipe, StandardOpenOption.READ, StandardOpenOption.WRITE));
        Path copy = verbatim.isEmpty() ? null : verbatim.get(stream);
        OutputLog output = new OutputLog(log, logLimitBytes, redaction, copy);
        output.follow(pipe);
        outputs.add(output);
        if (stream == 0) {
          builder.redirectOutput(pipe.toFile());
        } else {
          builder.redirectError(pipe.toFile());
        }
      }
      return Child.adopt(builder.start(), new Output(outputs), reaper, mark);
    } finally {
      for (FileChannel pipe : bothEnds) {
        pipe.close();
      }
    }
  }
}
