package dev.harrier.harness.process;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Clean-up outside this machine's processes and folders, done if this JVM dies before closing it.
 */
public final class CleanupOnDeath implements AutoCloseable {
  private final Reaper reaper;
  private final String command;

  private CleanupOnDeath(Reaper reaper, String command) {
    this.reaper = reaper;
    this.command = command;
  }

  /**
   * Registers a script with the process that outlives this JVM.
   *
   * @param script one line for /bin/sh
   * @param arguments its $1, $2 and so on, which are never parsed
   */
  public static CleanupOnDeath register(String script, String... arguments) throws IOException {
    String command =
        Stream.concat(Stream.of("/bin/sh", "-c", script, "sh"), Stream.of(arguments))
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" "));
    Reaper reaper = Reaper.get();
    reaper.ask("defer", command);
    return new CleanupOnDeath(reaper, command);
  }

  @Override
  public void close() {
    reaper.ask("cancel", command);
  }
}
