package dev.harrier.reports.merge;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.suite.MergeRecord;
import dev.harrier.reports.suite.ShardRecord;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.Summary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A shard's folder as it was found.
 *
 * @param summaries by the run's folder
 * @param begun the folders of the runs that have a summary or a ledger
 */
record StoredShard(
    Path folder, ShardRecord record, Map<String, Summary> summaries, Set<String> begun) {
  /** How deep to search: enough for {@code downloads/artifact/target/harrier}. */
  private static final int DEEPEST = 5;

  /** The shard that a folder is, or those below it. There is at least one. */
  static List<StoredShard> in(Path input) {
    if (!Files.isDirectory(input)) {
      throw new ReportException(input + ": no such folder");
    }
    List<Path> folders;
    try (Stream<Path> paths = Files.walk(input, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
      folders =
          paths
              .filter(path -> path.endsWith(ShardRecord.FILE_NAME))
              .filter(path -> !MergeRecord.isSetAside(input.relativize(path)))
              .map(path -> path.resolveSibling(""))
              .sorted()
              .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new ReportException("cannot read " + input + ": " + e, e);
    }
    if (folders.isEmpty()) {
      throw new ReportException(
          "%s has no %s in or below it. Name folders that \"harrier run --shard\" wrote."
              .formatted(input, ShardRecord.FILE_NAME));
    }
    return folders.stream().map(StoredShard::read).toList();
  }

  private static StoredShard read(Path folder) {
    Suite suite = Suite.readFolder(folder);
    Map<String, Summary> summaries = new HashMap<>();
    suite.scenarios().stream()
        .flatMap(each -> each.runs().stream())
        .forEach(run -> summaries.put(run.folder(), run.summary()));
    Set<String> begun = new HashSet<>(summaries.keySet());
    suite.unfinished().stream()
        .filter(run -> run.started())
        .forEach(run -> begun.add(run.folder()));
    return new StoredShard(folder, ShardRecord.read(folder), summaries, begun);
  }

  int index() {
    return record.index();
  }

  /** Why the shard is unfinished, if it is. */
  Optional<String> problem() {
    String unfinished = "Shard %d of %d is unfinished: ".formatted(index(), record.count());
    List<String> owed = record.runs().stream().filter(run -> !summaries.containsKey(run)).toList();
    if (!owed.isEmpty()) {
      return Optional.of(
          unfinished
              + "it has no verdict for "
              + owed.get(0)
              + (owed.size() > 1 ? " and " + Words.count(owed.size() - 1, "more run") : "")
              + ".");
    }
    return record.ended()
        ? Optional.empty()
        : Optional.of(unfinished + "it is still running, or was killed.");
  }
}
