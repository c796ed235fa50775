package dev.harrier.harness.run;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Copies what a shared stack logged during one run into that run's folder. */
final class StackLogs {
  private final Supplier<? extends Collection<Path>> files;
  private final Map<Path, Long> lengths = new HashMap<>();

  /**
   * Measures the whole folder, since a store that starts during the run appends to the log that it
   * had in an earlier stack.
   */
  StackLogs(Supplier<? extends Collection<Path>> files) throws IOException {
    this.files = files;
    for (Path folder :
        files.get().stream().map(file -> file.resolveSibling("")).distinct().toList()) {
      if (Files.isDirectory(folder)) {
        try (Stream<Path> earlier = Files.list(folder)) {
          earlier.forEach(file -> lengths.put(file, file.toFile().length()));
        }
      }
    }
  }

  /** Returns the folder of logs. */
  Path copyTo(Path runFolder) throws IOException {
    Path logs = Files.createDirectories(runFolder.resolve("logs"));
    for (Path file : files.get()) {
      if (Files.exists(file)) {
        try (InputStream in = Files.newInputStream(file)) {
          in.skipNBytes(lengths.getOrDefault(file, 0L));
          Files.copy(in, logs.resolve(file.getFileName()));
        }
      }
    }
    return logs;
  }
}
