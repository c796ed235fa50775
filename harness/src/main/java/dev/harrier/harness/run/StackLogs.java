package dev.harrier.harness.run;

import dev.harrier.harness.stack.Stack;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Copies what a shared stack logged during one run into that run's folder. */
final class StackLogs {
  private final Stack stack;
  private final Map<Path, Long> lengths = new HashMap<>();

  StackLogs(Stack stack) {
    this.stack = stack;
    stack.logFiles().forEach(file -> lengths.put(file, file.toFile().length()));
  }

  /** Returns the folder of logs. */
  Path copyTo(Path runFolder) throws IOException {
    Path logs = Files.createDirectories(runFolder.resolve("logs"));
    for (Path file : stack.logFiles()) {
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
