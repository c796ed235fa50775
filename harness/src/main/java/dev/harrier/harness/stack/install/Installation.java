package dev.harrier.harness.stack.install;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program on this machine.
 *
 * @param source where it was found, for the user
 * @param root the folder that its packages were unpacked in, if they were
 */
public record Installation(Path program, String source, Optional<Path> root) {
  /** The variables that let it find its own libraries and helpers. */
  public Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>();
    root.ifPresent(
        folder -> {
          variables.put(
              "PATH",
              folder.resolve("usr/lib/erlang/bin")
                  + ":"
                  + System.getenv().getOrDefault("PATH", "/usr/bin:/bin"));
          variables.put(
              "LD_LIBRARY_PATH",
              Stream.of("usr/lib/*-linux-gnu*", "lib/*-linux-gnu*")
                  .flatMap(glob -> Folders.glob(folder, glob).stream())
                  .map(Path::toString)
                  .collect(Collectors.joining(":")));
        });
    variables.values().removeIf(String::isEmpty);
    return variables;
  }
}
