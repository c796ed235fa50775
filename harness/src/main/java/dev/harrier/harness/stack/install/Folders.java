package dev.harrier.harness.stack.install;

import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** File operations whose failures stop a start. */
public final class Folders {
  private Folders() {}

  /** The paths below a folder that match a glob, last name first. */
  public static List<Path> glob(Path root, String glob) {
    List<Path> matches = List.of(root);
    for (Path part : Path.of(glob)) {
      List<Path> next = new ArrayList<>();
      for (Path folder : matches) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, part.toString())) {
          entries.forEach(next::add);
        } catch (IOException missingOrUnreadable) {
          // Nothing usable lies below it.
        }
      }
      matches = next;
    }
    return matches.stream().sorted(Comparator.reverseOrder()).toList();
  }

  /** Writes a file that only its owner can read. */
  public static Path write(Path file, String text) {
    try {
      return Files.setPosixFilePermissions(
          Files.writeString(file, text), PosixFilePermissions.fromString("rw-------"));
    } catch (IOException e) {
      throw new SetupException("cannot write " + file + ": " + e, e);
    }
  }
}
