package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Small shells that send signals for this JVM and clean up after it. They read requests from pipes
 * that only this JVM holds, so they see the JVM end however that happens.
 */
final class Reaper {
  /** Marks every descendant, so that one that leaves its process group is still found. */
  static final String MARK_VARIABLE = "HARRIER_CHILD";

  private static @Nullable Reaper instance;

  private final String mark = UUID.randomUUID().toString();
  private final Shell cleanup = Shell.start(mark);

  /** A fault's signal must arrive before a handler finishes, so it never waits behind clean-up. */
  private final Shell signals = Shell.start(mark);

  private Reaper() throws IOException {}

  static synchronized Reaper get() throws IOException {
    if (instance == null) {
      instance = new Reaper();
    }
    return instance;
  }

  /** A value for {@link #MARK_VARIABLE} that belongs to one child. */
  String newMark() {
    return mark + "." + UUID.randomUUID();
  }

  /** Makes a request of reaper.sh and says whether it succeeded. Ignores interruption. */
  boolean ask(String verb, Object argument) {
    return cleanup.ask(verb + " " + argument);
  }

  /** Signals a process, or a group if the id is negative, and says whether there was one. */
  boolean signal(Signal signal, long id) {
    return signals.ask(signal.name() + " " + id);
  }

  private record Shell(Writer requests, BufferedReader replies) {
    static Shell start(String mark) throws IOException {
      String script;
      try (InputStream in = requireNonNull(Reaper.class.getResourceAsStream("reaper.sh"))) {
        script = new String(in.readAllBytes(), UTF_8);
      }
      ProcessBuilder builder =
          new ProcessBuilder(
                  Programs.inNewSession(
                      List.of(
                          "/bin/sh", "-c", script, "harrier-reaper", MARK_VARIABLE + "=" + mark)))
              .directory(new File("/"))
              .redirectError(ProcessBuilder.Redirect.DISCARD);
      // An outer harness must not end this shell before it has done its work.
      builder.environment().remove(MARK_VARIABLE);
      Process shell = builder.start();
      return new Shell(shell.outputWriter(UTF_8), shell.inputReader(UTF_8));
    }

    synchronized boolean ask(String line) {
      if (line.contains("\n")) {
        throw new IllegalArgumentException("a line break is not allowed in " + line);
      }
      try {
        requests.write(line + "\n");
        requests.flush();
        String status = replies.readLine();
        if (status == null) {
          throw new IOException("end of output");
        }
        return status.equals("0");
      } catch (IOException e) {
        throw new UncheckedIOException("the process that signals Harrier's children has died", e);
      }
    }
  }
}
