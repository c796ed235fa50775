package dev.harrier.reports.suite;

import dev.harrier.reports.format.Format;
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
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The runs at or below one path, by scenario, with failures first. */
public record Suite(List<Repeats> scenarios) {
  /** A folder of suites, a suite, a scenario, a repeat, and then the file. */
  private static final int DEEPEST = 5;

  /** Puts repeat 10 after repeat 9. */
  private static final Comparator<StoredRun> BY_NUMBER =
      Comparator.<StoredRun>comparingInt(run -> run.folder().length())
          .thenComparing(StoredRun::folder);

  /** Reads one summary file of any name, or every {@code summary.json} in or below a folder. */
  public static Suite read(Path path) {
    List<StoredRun> runs =
        Files.isDirectory(path) ? find(path) : List.of(new StoredRun(readOne(path), "", false));
    if (runs.isEmpty()) {
      throw new ReportException(
          path + " has no summary.json in or below it. Name a folder that \"harrier run\" wrote.");
    }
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
            .toList());
  }

  private static Summary readOne(Path file) {
    if (!Files.exists(file)) {
      throw new ReportException(file + ": no such file or folder");
    }
    return SummaryJson.read(file);
  }

  private static List<StoredRun> find(Path root) {
    try (Stream<Path> paths = Files.walk(root, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> path.endsWith(SummaryJson.FILE_NAME))
          .map(file -> stored(root, file))
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new ReportException("cannot read " + root + ": " + e, e);
    }
  }

  private static StoredRun stored(Path root, Path file) {
    String relative = root.relativize(file).toString().replace(File.separatorChar, '/');
    return new StoredRun(
        SummaryJson.read(file),
        relative.substring(0, relative.lastIndexOf('/') + 1),
        Files.exists(file.resolveSibling(StoredRun.PAGE_NAME)));
  }

  public Verdict verdict() {
    return scenarios.get(0).verdict();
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
    return "Of " + Format.counted(scenarios.size(), "scenario") + ", " + Format.list(parts) + ".";
  }
}
