package dev.harrier.reports.suite;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import dev.harrier.reports.summary.Verdict;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The runs at or below one path, by scenario, with failures first.
 *
 * @param unfinished the folders of runs that began and left no summary, which must not pass unseen
 */
public record Suite(List<Repeats> scenarios, List<String> unfinished) {
  /** What to tell a user about an unfinished run, after its folder. */
  public static final String UNFINISHED =
      " has a ledger but no summary. Run \"harrier check\" on it.";

  private static final String LEDGER_NAME = "ledger.bin";

  /** A folder of suites, a suite, a scenario, a repeat, and then the file. */
  private static final int DEEPEST = 5;

  /** Puts repeat 10 after repeat 9. */
  private static final Comparator<StoredRun> BY_NUMBER =
      Comparator.<StoredRun>comparingInt(run -> run.folder().length())
          .thenComparing(StoredRun::folder);

  /** Reads one summary file of any name, or every {@code summary.json} in or below a folder. */
  public static Suite read(Path path) {
    if (!Files.exists(path)) {
      throw new ReportException(path + ": no such file or folder");
    }
    if (!Files.isDirectory(path)) {
      return of(List.of(new StoredRun(SummaryJson.read(path), "", false)), List.of());
    }
    List<StoredRun> runs = new ArrayList<>();
    List<String> unfinished = new ArrayList<>();
    for (Path file : filesBelow(path)) {
      if (file.endsWith(SummaryJson.FILE_NAME)) {
        boolean hasPage = Files.exists(file.resolveSibling(StoredRun.PAGE_NAME));
        runs.add(new StoredRun(SummaryJson.read(file), folderOf(file, path), hasPage));
      } else if (file.endsWith(LEDGER_NAME)
          && !Files.exists(file.resolveSibling(SummaryJson.FILE_NAME))) {
        unfinished.add(folderOf(file, path));
      }
    }
    if (runs.isEmpty()) {
      throw new ReportException(
          unfinished.isEmpty()
              ? path
                  + " has no summary.json in or below it. Name a folder that \"harrier run\" wrote."
              : path.resolve(unfinished.get(0)) + UNFINISHED);
    }
    return of(runs, unfinished);
  }

  /** Throws if a {@code summary.json} in or below the folder cannot be read. There may be none. */
  public static void checkReadable(Path folder) {
    filesBelow(folder).stream()
        .filter(file -> file.endsWith(SummaryJson.FILE_NAME))
        .forEach(SummaryJson::read);
  }

  private static Suite of(List<StoredRun> runs, List<String> unfinished) {
    return new Suite(
        runs.stream()
            .sorted(BY_NUMBER)
            .collect(
                Collectors.groupingBy(
                    run -> List.of(run.summary().scenario(), run.summary().subject().name())))
            .values()
            .stream()
            .map(Repeats::new)
            .sorted(
                Comparator.<Repeats>comparingInt(
                        each -> Repeats.WORST_FIRST.indexOf(each.verdict()))
                    .thenComparing(Repeats::scenario)
                    .thenComparing(each -> each.worst().summary().subject().name()))
            .toList(),
        unfinished);
  }

  private static List<Path> filesBelow(Path root) {
    try (Stream<Path> paths = Files.walk(root, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
      // A run that a link shows twice is not two repeats that agree.
      Map<Path, Path> byRealPath = new LinkedHashMap<>();
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        byRealPath.putIfAbsent(file.toRealPath(), file);
      }
      return List.copyOf(byRealPath.values());
    } catch (IOException | UncheckedIOException e) {
      throw new ReportException("cannot read " + root + ": " + e, e);
    }
  }

  private static String folderOf(Path file, Path root) {
    String relative = root.relativize(file).toString().replace(File.separatorChar, '/');
    return relative.substring(0, relative.lastIndexOf('/') + 1);
  }

  public Verdict verdict() {
    Verdict worst = scenarios.get(0).verdict();
    return worst == Verdict.FAIL || unfinished.isEmpty() ? worst : Verdict.INCONCLUSIVE;
  }

  /** One sentence for each unfinished run. */
  public List<String> doubts() {
    return unfinished.stream().map(folder -> folder + UNFINISHED).toList();
  }

  public List<Summary> summaries() {
    return scenarios.stream().flatMap(each -> each.summaries().stream()).toList();
  }

  /** Such as {@code Of 5 scenarios, 1 failed and 4 passed.} */
  public String tally() {
    List<String> parts = new ArrayList<>();
    for (Verdict verdict : Repeats.WORST_FIRST) {
      long count = scenarios.stream().filter(each -> each.verdict() == verdict).count();
      if (count > 0) {
        parts.add(
            count
                + switch (verdict) {
                  case FAIL -> " failed";
                  case INCONCLUSIVE -> count == 1 ? " was inconclusive" : " were inconclusive";
                  case PASS -> " passed";
                  case NOT_APPLICABLE -> " did not apply";
                });
      }
    }
    return "Of " + Words.count(scenarios.size(), "scenario") + ", " + Words.list(parts) + ".";
  }
}
