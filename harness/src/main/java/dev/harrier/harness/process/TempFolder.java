package dev.harrier.harness.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private temporary folder that is removed when it is closed or this JVM dies. */
public final class TempFolder implements AutoCloseable {
  private final Path path;
  private final Reaper reaper;

  private TempFolder(Path path, Reaper reaper) {
    this.path = path;
    this.reaper = reaper;
  }

  /** Creates {@code harrier-PURPOSE-...} in the system's temporary folder. */
  public static TempFolder create(String purpose) throws IOException {
    return createIn(Path.of(System.getProperty("java.io.tmpdir")), purpose);
  }

  /** Creates {@code harrier-PURPOSE-...} in the given folder. */
  public static TempFolder createIn(Path parent, String purpose) throws IOException {
    Reaper reaper = Reaper.get();
    Path path = Files.createTempDirectory(parent, "harrier-" + purpose + "-").toAbsolutePath();
    reaper.ask("keep", path);
    return new TempFolder(path, reaper);
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    // A slow removal must not hold up the reaper, which every start of a child needs.
    try (Stream<Path> files = Files.walk(path)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException goneOrUnreadable) {
      // The reaper deals with whatever is left.
    }
    reaper.ask("remove", path);
  }
}
