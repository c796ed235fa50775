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
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs at or below one path, by scenario, with failures first.
 *
 * @param scenarios empty only if every run is unfinished or missing
 * @param unfinished the runs that were planned or began, and have no summary. With any of them the
 *     suite cannot pass.
 */
public record Suite(List<Repeats> scenarios, List<UnfinishedRun> unfinished, Sharding sharding) {
  public static final String PAGE_NAME = "index.html";

  private static final String LEDGER_NAME = "ledger.bin";

  /** How deep to search: enough for {@code suites/suite/scenario/repeat/summary.json}. */
  private static final int DEEPEST = 5;

  /** Puts repeat 10 after repeat 9. */
  private static final Comparator<String> BY_NUMBER =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  /** Reads one summary file of any name, or every {@code summary.json} in or below a folder. */
  public static Suite read(Path path) {
    if (!Files.exists(path)) {
      throw new ReportException(path + ": no such file or folder");
    }
    if (!Files.isDirectory(path)) {
      Path page = path.endsWith(SummaryJson.FILE_NAME) ? pageBeside(path) : null;
      return of(List.of(new StoredRun(SummaryJson.read(path), "", page)), List.of(), Sharding.NONE);
    }
    Suite suite = readFolder(path);
    if (suite.isEmpty()) {
      throw new ReportException(
          path + " has no summary.json in or below it. Name a folder that \"harrier run\" wrote.");
    }
    return suite;
  }

  /** Throws if a summary or a plan in or below the folder cannot be read. There may be none. */
  public static Suite readFolder(Path path) {
    List<StoredRun> runs = new ArrayList<>();
    Map<String, UnfinishedRun> unfinished = new TreeMap<>(BY_NUMBER);
    List<Path> files = filesBelow(path);
    for (Path file : files) {
      String folder = folderOf(file, path);
      if (file.endsWith(SummaryJson.FILE_NAME)) {
        runs.add(new StoredRun(SummaryJson.read(file), folder, pageBeside(file)));
      } else if (file.endsWith(LEDGER_NAME)
          && !Files.exists(file.resolveSibling(SummaryJson.FILE_NAME))) {
        unfinished.put(folder, new UnfinishedRun(folder, true));
      } else if (file.endsWith(PlannedRuns.FILE_NAME)) {
        for (String planned : PlannedRuns.pendingIn(path.resolve(folder))) {
          unfinished.putIfAbsent(folder + planned, new UnfinishedRun(folder + planned, false));
        }
      }
    }

    return of(runs, List.copyOf(unfinished.values()), Sharding.of(path, files));
  }

  private static @Nullable Path pageBeside(Path summary) {
    Path page = summary.resolveSibling(StoredRun.PAGE_NAME);
    return Files.exists(page) ? page : null;
  }

  private static Suite of(List<StoredRun> runs, List<UnfinishedRun> unfinished, Sharding sharding) {
    return new Suite(
        runs.stream()
            .sorted(Comparator.comparing(StoredRun::folder, BY_NUMBER))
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
        unfinished,
        sharding);
  }

  private static List<Path> filesBelow(Path root) {
    try (Stream<Path> paths = Files.walk(root, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
      // A symbolic link can lead to a run a second time, and it must not count as a repeat.
      Map<Path, Path> byRealPath = new LinkedHashMap<>();
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        if (!MergeRecord.isSetAside(root.relativize(file))) {
          byRealPath.putIfAbsent(file.toRealPath(), file);
        }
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
    Verdict worst = scenarios.isEmpty() ? Verdict.INCONCLUSIVE : scenarios.get(0).verdict();
    return worst == Verdict.FAIL || isWhole() ? worst : Verdict.INCONCLUSIVE;
  }

  /** Whether it has no run, and lacks none. */
  public boolean isEmpty() {
    return scenarios.isEmpty() && isWhole();
  }

  private boolean isWhole() {
    return unfinished.isEmpty() && sharding.problems().isEmpty();
  }

  public List<Summary> summaries() {
    return scenarios.stream().flatMap(each -> each.summaries().stream()).toList();
  }

  /** Such as {@code Of 5 scenarios, 1 failed and 4 passed.} */
  public String tally() {
    List<String> sentences = new ArrayList<>(sharding.problems());
    if (!unfinished.isEmpty()) {
      sentences.add(
          Words.count(unfinished.size(), "run")
              + (unfinished.size() == 1 ? " is" : " are")
              + " unfinished.");
    }
    if (!scenarios.isEmpty()) {
      sentences.add(verdicts(isWhole() ? "" : " with a verdict"));
    }
    sentences.addAll(sharding.notes());
    return String.join(" ", sentences);
  }

  private String verdicts(String which) {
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
    return "Of %s%s, %s."
        .formatted(Words.count(scenarios.size(), "scenario"), which, Words.list(parts));
  }
}
