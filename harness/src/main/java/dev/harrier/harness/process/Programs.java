package dev.harrier.harness.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds programs as a shell would. */
public final class Programs {
  private Programs() {}

  /** Looks a program up on this JVM's PATH. */
  public static Optional<Path> find(String name) {
    return find(name, System.getenv().getOrDefault("PATH", ""), Path.of(""));
  }

  /** Resolves a name with a slash against the folder, and looks any other up on the search path. */
  public static Optional<Path> find(String name, String searchPath, Path folder) {
    Stream<Path> candidates =
        name.contains("/")
            ? Stream.of(folder.resolve(name))
            : Arrays.stream(searchPath.split(File.pathSeparator))
                .map(entry -> folder.resolve(entry).resolve(name));
    return candidates
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .map(Path::toAbsolutePath)
        .findFirst();
  }

  /** Prefixes a command so that it keeps its pid but leads a new session and process group. */
  static List<String> inNewSession(List<String> command) {
    List<String> prefix =
        find("setsid")
            .map(setsid -> List.of(setsid.toString(), "--"))
            // macOS has Perl and no setsid.
            .orElse(
                List.of(
                    "perl", "-MPOSIX", "-e", "setsid; exec { $ARGV[0] } @ARGV or die $!", "--"));
    return Stream.concat(prefix.stream(), command.stream()).toList();
  }
}
