package dev.harrier.reports.summary;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;

/** Writes a file whole or not at all, so that a full disk or Ctrl-C never leaves half a result. */
public final class OutputFile {
  private OutputFile() {}

  /** Does nothing if there is no such file. */
  public static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new ReportException("cannot delete " + file + ": " + e, e);
    }
  }

  /** Creates missing folders, replaces an existing file, and returns its path. */
  public static Path write(Path file, String text) {
    // A fixed name could be a user's file, or that of another run with the same output folder.
    Path part = file.resolveSibling("." + UUID.randomUUID() + ".part");
    try {
      Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
      try {
        // Unlike writeString, this accepts a log line that was cut inside a surrogate pair.
        Files.write(part, text.getBytes(StandardCharsets.UTF_8));
        Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
        return file;
      } finally {
        Files.deleteIfExists(part);
      }
    } catch (IOException e) {
      throw new ReportException("cannot write " + file + ": " + e, e);
    }
  }
}
