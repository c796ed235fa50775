package dev.harrier.harness.stack.install;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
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
      return condaEnvironment().map(prefix -> Map.of("PATH", condaPath(prefix))).orElse(Map.of());
    }
    Path folder = root.get();
    String path = folder.resolve("usr/lib/erlang/bin") + ":" + systemPath();
    String libraries =
        Stream.of("usr/lib/*-linux-gnu*", "lib/*-linux-gnu*")
            .flatMap(glob -> Folders.glob(folder, glob).stream())
            .map(Path::toString)
            .collect(Collectors.joining(":"));
    return libraries.isEmpty()
        ? Map.of("PATH", path)
        : Map.of("PATH", path, "LD_LIBRARY_PATH", libraries);
  }

  /** A program in a conda environment expects its helpers, such as Erlang, from the same one. */
  private Optional<Path> condaEnvironment() {
    return Stream.iterate(program, Objects::nonNull, Path::getParent)
        .filter(folder -> Files.isDirectory(folder.resolve("conda-meta")))
        .findFirst();
  }

  /**
   * Erlang's own folder comes first: through its link in bin, erl cannot tell that it was moved.
   */
  private static String condaPath(Path prefix) {
    return prefix.resolve("lib/erlang/bin") + ":" + prefix.resolve("bin") + ":" + systemPath();
  }

  private static String systemPath() {
    return System.getenv().getOrDefault("PATH", "/usr/bin:/bin");
  }
}
