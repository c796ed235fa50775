package dev.harrier.reports.compare;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.suite.ShardRecord;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.suite.UnfinishedRun;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison: the runs of one build, by scenario.
 *
 * @param index the page of the build's suite, if it has one
 */
public record Release(
    String name, @JsonIgnore Map<String, Repeats> scenarios, @JsonIgnore @Nullable Path index) {
  /** Reads a summary file or a folder of runs. It is named by its label, or else by its path. */
  public static Release read(Path path) {
    Suite suite = Suite.read(path);
    ShardRecord shard = suite.sharding().shard();
    if (shard != null && shard.count() > 1) {
      throw new ReportException(
          path
              + " is only "
              + shard.name()
              + ". Compare what \"harrier merge\" makes of them all.");
    }
    if (!suite.sharding().problems().isEmpty()) {
      throw new ReportException(path + ": " + String.join(" ", suite.sharding().problems()));
    }
    if (!suite.unfinished().isEmpty()) {
      UnfinishedRun run = suite.unfinished().get(0);
      throw new ReportException(path.resolve(run.folder()) + " " + run.advice());
    }
    Map<String, Repeats> scenarios = new TreeMap<>();
    for (Repeats repeats : suite.scenarios()) {
      // If runs of two builds counted as repeats, their difference would be taken for noise, and
      // that noise could hide a regression.
      if (scenarios.put(repeats.scenario(), repeats) != null) {
        throw mixed(path, repeats, "subjects");
      }
      if (repeats.summaries().stream().map(run -> run.run().label()).distinct().count() > 1) {
        throw mixed(path, repeats, "labels");
      }
      if (repeats.with(Verdict.PASS).stream().map(Summary::load).distinct().count() > 1) {
        throw mixed(path, repeats, "loads");
      }
    }
    String labels =
        suite.summaries().stream()
            .map(run -> run.run().label())
            .filter(label -> label != null && !label.isBlank())
            .distinct()
            .collect(Collectors.joining(", "));
    Path index = path.resolve(Suite.PAGE_NAME);
    return new Release(
        labels.isEmpty() ? shortName(path) : labels,
        scenarios,
        Files.isRegularFile(index) ? index : null);
  }

  private static String shortName(Path path) {
    Path full = path.toAbsolutePath().normalize();
    int parts = full.getNameCount();
    return (path.isAbsolute() && parts > 2 ? full.subpath(parts - 2, parts) : path).toString();
  }

  private static ReportException mixed(Path path, Repeats repeats, String what) {
    return new ReportException(
        "%s holds runs of %s with different %s, which are not repeats. Name the folder of one build."
            .formatted(path, repeats.scenario(), what));
  }

  public List<Summary> summaries() {
    return scenarios.values().stream().flatMap(each -> each.summaries().stream()).toList();
  }
}
