package dev.harrier.harness.run;

import dev.harrier.harness.process.Uninterrupted;
import dev.harrier.reports.Reports;
import dev.harrier.reports.suite.PlannedRuns;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps an output folder's {@code index.html}, {@code junit.xml} and {@code summary.md} current.
 */
public record SuiteIndex(Path out) {

  /**
   * Lists runs as unfinished until they have a summary. They replace what an earlier command
   * planned for the same scenarios and never began, which may have had another number of repeats.
   */
  void plan(List<Path> names) {
    Set<String> scenarios =
        names.stream().map(name -> entry(name.getName(0))).collect(Collectors.toSet());
    update(
        earlier ->
            Stream.concat(
                    earlier.stream().filter(run -> scenarios.stream().noneMatch(run::startsWith)),
                    names.stream().map(SuiteIndex::entry))
                .toList());
  }

  void withdraw(List<Path> names) {
    List<String> entries = names.stream().map(SuiteIndex::entry).toList();
    update(earlier -> earlier.stream().filter(run -> !entries.contains(run)).toList());
  }

  /** Writes the files again from what the folder holds now. */
  public void renew() {
    update(UnaryOperator.identity());
  }

  private void update(UnaryOperator<List<String>> change) {
    Uninterrupted.get(() -> updateLocked(out, change));
  }

  /** Processes that share the folder take turns, or one's index could lack the other's last run. */
  private static synchronized Path updateLocked(Path out, UnaryOperator<List<String>> change)
      throws IOException {
    Files.createDirectories(out);
    try (FileChannel lock =
        FileChannel.open(
            out.resolve(".harrier.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      PlannedRuns.update(out, change);
      return Reports.writeSuite(out);
    }
  }

  private static String entry(Path name) {
    return name.toString().replace(File.separatorChar, '/') + "/";
  }
}
