package dev.harrier.harness.process;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** What an instance runs, a process or a container. It can be started any number of times. */
public interface Workload {
  /**
   * Starts it anew.
   *
   * @param log takes both output streams, with secrets hidden
   * @param verbatimCopies none, or a file each for standard output and standard error as they are
   */
  Execution start(Path log, List<Path> verbatimCopies) throws IOException;

  /** A start that failed because of what the user asked for, and so would fail again. */
  final class Refused extends IOException {
    private static final long serialVersionUID = 1L;

    public Refused(String message, Throwable cause) {
      super(message, cause);
    }
  }

  /** One start of a workload: its main process, and all that this starts. Thread-safe. */
  interface Execution extends AutoCloseable {
    boolean isAlive();

    /** Signals the main process alone. Returns once the signal is sent; false if it had gone. */
    boolean signal(Signal signal);

    /** Signals all its known processes. Quick enough for the relay's thread. */
    boolean signalAll(Signal signal);

    /** Finds its processes again, and tells whether any still runs. Takes milliseconds. */
    boolean findDescendants();

    /** Completes with the exit code, which is 128 plus the signal's number after a fatal signal. */
    CompletableFuture<Integer> onExit();

    /** Empty while the main process runs. */
    OptionalInt exitCode();

    /** Waits for the exit and says whether it came in time. */
    boolean awaitExit(Duration limit) throws InterruptedException;

    /** The log file, which is complete once {@link #close} has returned. */
    Path log();

    /** The last lines of output, from at most 16 KiB of each stream, even past the log's limit. */
    String tail(int lines);

    /** Why the log, or a verbatim copy if it has those, lacks output and so is no evidence. */
    Optional<String> logCutBecause();

    /** Why Harrier lost control of it, after which its exit is no evidence about the subject. */
    default Optional<String> lostBecause() {
      return Optional.empty();
    }

    /** Kills all of it, and waits for that. Works on an interrupted thread. */
    @Override
    void close();
  }
}
