package dev.harrier.reports.merge;

import dev.harrier.reports.suite.MergeRecord;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.ReportException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Copies one shard into the merged folder. It only reads the shard, and overwrites nothing. */
record ShardCopy(StoredShard shard, Path out) {
  /** The merged suite has its own, and a CI server that found both would count each run twice. */
  private static final Set<String> REPLACED = Set.of("junit.xml", "summary.md", ".harrier.lock");

  /** Where a shard's own files go, relative to the merged folder. */
  static String asideOf(int index) {
    return MergeRecord.SHARDS_FOLDER + "/" + index + "/";
  }

  /** Links are followed, so that nothing in the copy leads back into the shard. */
  void copy() {
    try (Stream<Path> paths = Files.walk(shard.folder(), FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        String name = shard.folder().relativize(file).toString().replace(File.separatorChar, '/');
        if (isKept(name)) {
          Path target = out.resolve(placeOf(name));
          Files.createDirectories(target.resolveSibling(""));
          Files.copy(file, target);
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw new ReportException("cannot copy " + shard.folder() + " to " + out + ": " + e, e);
    }
  }

  /** The reports of a split load's parts link to their shard's index. */
  private boolean isKept(String name) {
    return name.equals(Suite.PAGE_NAME) ? splitsLoad() : !REPLACED.contains(name);
  }

  private String placeOf(String name) {
    Optional<String> run = shard.begun().stream().filter(name::startsWith).findAny();
    if (run.isPresent() && !shard.record().runs().contains(run.get())) {
      // Every shard may have a run of this name, such as one that a test method starts itself.
      return name.replaceFirst("/", ".shard-" + shard.index() + "/");
    }
    return run.isEmpty() || splitsLoad() ? asideOf(shard.index()) + name : name;
  }

  private boolean splitsLoad() {
    return shard.record().load() != null;
  }
}
