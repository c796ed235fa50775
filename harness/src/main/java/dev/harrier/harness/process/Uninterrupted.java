package dev.harrier.harness.process;

import java.io.IOException;
import java.io.UncheckedIOException;

/** File channels close themselves on an interrupted thread, and partial results must be written. */
public final class Uninterrupted {
  /** Work on files. */
  public interface FileWork<T> {
    T get() throws IOException;
  }

  private Uninterrupted() {}

  /** Does the work with the thread's interrupt put aside. */
  public static <T> T get(FileWork<T> work) {
    boolean interrupted = Thread.interrupted();
    try {
      return work.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
