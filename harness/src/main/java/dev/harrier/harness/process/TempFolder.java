package dev.harrier.harness.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private temporary folder that is removed when it is closed or this JVM dies. */
public final class TempFolder implements AutoCloseable {
  private final Path root;
  private final Path path;
  private final Reaper reaper;

  private TempFolder(Path root, Path path, Reaper reaper) {
    this.root = root;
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
    return new TempFolder(path, path, reaper);
  }

  /**
   * A folder that a container can mount and use, whichever user it runs as. It is open to all, and
   * lies inside a private one that keeps this machine's other users out.
   */
  public static TempFolder forContainers(String purpose) throws IOException {
    TempFolder outer = create(purpose);
    Path inner = Files.createDirectory(outer.root.resolve("files"));
    Files.setPosixFilePermissions(inner, PosixFilePermissions.fromString("rwxrwxrwx"));
    return new TempFolder(outer.root, inner, outer.reaper);
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    // A slow removal must not hold up the reaper, which every start of a child needs.
    try (Stream<Path> files = Files.walk(root)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException | UncheckedIOException goneOrUnreadable) {
      // The reaper deals with whatever is left.
    }
    reaper.ask("remove", root);
  }
}
