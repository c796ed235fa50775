package dev.harrier.harness.stack.install;

import dev.harrier.harness.process.TempFolder;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import dev.harrier.harness.stack.StackException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * The user's folder of programs. An entry is built aside and appears by one rename, so it is whole
 * or absent; a file lock keeps two runs from building the same one.
 */
record ProgramCache(Path folder) {
  /**
   * Closing any channel to a file drops the whole JVM's lock on it, so threads queue here first.
   */
  private static final Map<Path, ReentrantLock> THREADS = new ConcurrentHashMap<>();

  /** Fills an empty folder. */
  interface Builder {
    void build(Path target) throws IOException;
  }

  static ProgramCache from(Settings settings) {
    String xdg = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    Path caches = xdg.startsWith("/") ? Path.of(xdg) : Path.of(home, ".cache");
    Path base = settings.get("harrier.cache").map(Path::of).orElse(caches.resolve("harrier"));
    return new ProgramCache(
        base.toAbsolutePath().resolve("v1-" + system() + "-" + System.getProperty("os.arch")));
  }

  /** Unpacked packages rely on the system's libraries, so each release of it gets its own. */
  private static String system() {
    Properties release = new Properties();
    try (BufferedReader reader = Files.newBufferedReader(Path.of("/etc/os-release"))) {
      release.load(reader);
    } catch (IOException notLinux) {
      release.setProperty("ID", System.getProperty("os.name", ""));
    }
    return (release.getProperty("ID", "") + release.getProperty("VERSION_ID", ""))
        .replaceAll("[^\\w.]", "");
  }

  Path entry(String name) {
    return folder.resolve(name);
  }

  void noteFailure(String name) {
    try {
      Files.writeString(entry(name + ".failed"), "");
    } catch (IOException unwritable) {
      // The next run then tries the fetch again, which costs only time.
    }
  }

  boolean failedLately(String name) {
    return Instant.ofEpochMilli(entry(name + ".failed").toFile().lastModified())
        .isAfter(Instant.now().minus(Duration.ofDays(1)));
  }

  /** Builds the entry unless it is whole, which another run may have seen to meanwhile. */
  void fill(String name, BooleanSupplier whole, Builder builder) {
    ReentrantLock turn = THREADS.computeIfAbsent(entry(name), key -> new ReentrantLock());
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException e) {
      throw StackException.interrupted(e);
    }
    try (FileChannel lock =
        FileChannel.open(
            Files.createDirectories(folder).resolve(name + ".lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      if (!whole.getAsBoolean()) {
        replace(name, builder);
      }
    } catch (IOException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw new StackException("interrupted", e);
      }
      throw new SetupException(
          "cannot fill the cache %s: %s. Free some space, or set HARRIER_CACHE to another folder."
              .formatted(folder, e),
          e);
    } finally {
      turn.unlock();
    }
  }

  private void replace(String name, Builder builder) throws IOException {
    List<Path> broken = new ArrayList<>(Folders.glob(folder, "harrier-" + name + "-*"));
    broken.addAll(Folders.glob(folder, name));
    try (TempFolder staging = TempFolder.createIn(folder, name)) {
      for (Path leftover : broken) {
        // Its owner's reaper may be removing it at this moment.
        leftover
            .toFile()
            .renameTo(staging.path().resolve("old-" + leftover.getFileName()).toFile());
      }
      Path target = Files.createDirectory(staging.path().resolve("new"));
      builder.build(target);
      Files.move(target, entry(name), StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
