package dev.harrier.harness.process;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds programs as a shell would. */
public final class Programs {
  private static final List<String> NEW_SESSION = newSessionPrefix();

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

  /**
   * Prefixes a command so that it keeps its pid but leads a new session and process group. Signals
   * get their default actions back: under nohup or a script's "&", a child would ignore some.
   */
  static List<String> inNewSession(List<String> command) {
    return Stream.concat(NEW_SESSION.stream(), command.stream()).toList();
  }

  private static List<String> newSessionPrefix() {
    Optional<String> setsid = find("setsid").map(Path::toString);
    if (setsid.isPresent() && envResetsSignals()) {
      return List.of("/usr/bin/env", "--default-signal", setsid.get(), "--");
    }
    // macOS has Perl and no setsid.
    String script =
        "$SIG{$_} = 'DEFAULT' for qw(HUP INT QUIT TERM); setsid; exec { $ARGV[0] } @ARGV or die $!";
    return find("perl")
        .map(perl -> List.of(perl.toString(), "-MPOSIX", "-e", script, "--"))
        .orElse(List.of(setsid.orElse("setsid")));
  }

  private static boolean envResetsSignals() {
    try {
      Process env = new ProcessBuilder("/usr/bin/env", "--default-signal", "true").start();
      return env.onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
