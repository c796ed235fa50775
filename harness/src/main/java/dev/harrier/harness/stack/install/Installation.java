package dev.harrier.harness.stack.install;

import java.nio.file.Path;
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
    if (root.isEmpty()) {
      return Map.of();
    }
    Path folder = root.get();
    String path =
        folder.resolve("usr/lib/erlang/bin")
            + ":"
            + System.getenv().getOrDefault("PATH", "/usr/bin:/bin");
    String libraries =
        Stream.of("usr/lib/*-linux-gnu*", "lib/*-linux-gnu*")
            .flatMap(glob -> Folders.glob(folder, glob).stream())
            .map(Path::toString)
            .collect(Collectors.joining(":"));
    return libraries.isEmpty()
        ? Map.of("PATH", path)
        : Map.of("PATH", path, "LD_LIBRARY_PATH", libraries);
  }
}
