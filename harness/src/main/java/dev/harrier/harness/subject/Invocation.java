package dev.harrier.harness.subject;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** How to start one instance. The environment adds to the harness's own, and holds passwords. */
public record Invocation(List<String> command, Path folder, Map<String, String> environment) {
  @Override
  public String toString() {
    return command.get(0) + " in " + folder;
  }
}
