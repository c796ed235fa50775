package dev.harrier.harness.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Does file work safely after an interrupt, which would close a file channel, so that a cancelled
 * run still writes its partial results.
 */
public final class Uninterrupted {
  /** Work on files. */
  public interface FileWork<T> {
    T get() throws IOException;
  }

  private Uninterrupted() {}

  /** Does the work on a thread that nobody interrupts. The caller's interrupt stays set. */
  public static <T> T get(FileWork<T> work) {
    Supplier<T> task =
        () -> {
          try {
            return work.get();
          } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
          }
        };
    try {
      return CompletableFuture.supplyAsync(task, each -> new Thread(each, "harrier-files").start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }
}
