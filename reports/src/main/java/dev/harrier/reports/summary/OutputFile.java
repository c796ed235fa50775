package dev.harrier.reports.summary;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Writes a file whole or not at all, so that a full disk or Ctrl-C never leaves half a result. */
public final class OutputFile {
  private OutputFile() {}

  /** Creates missing folders, and replaces an existing file. */
  public static void write(Path file, String text) {
    Path part = file.resolveSibling("." + file.getFileName() + ".part");
    try {
      Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
      try {
        // Unlike writeString, this accepts a log line that was cut inside a surrogate pair.
        Files.write(part, text.getBytes(StandardCharsets.UTF_8));
        Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(part);
      }
    } catch (IOException e) {
      throw new ReportException("cannot write " + file + ": " + e, e);
    }
  }
}
