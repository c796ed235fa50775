package dev.harrier.harness.stack.install;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A way to come by a program that the system lacks. */
public interface ProgramSource {
  /** How it would be had, such as "built with Go". Empty if this machine lacks the means. */
  Optional<String> plan();

  /** Puts the program below an empty folder, which is then moved. */
  void fetch(Path target, DebianPackages packages) throws IOException;

  /** What the user can do instead, given the variable that names the program. */
  String remedy(String variable);
}
