package dev.harrier.reports.compare;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One side of a comparison: the runs of one build, by scenario. */
public record Release(String name, @JsonIgnore Map<String, Repeats> scenarios) {
  /** Reads a summary file or a folder of runs. It is named by its label, or else by its path. */
  public static Release read(Path path) {
    Suite suite = Suite.read(path);
    if (!suite.unfinished().isEmpty()) {
      throw new ReportException(path.resolve(suite.unfinished().get(0)) + Suite.UNFINISHED);
    }
    Map<String, Repeats> scenarios = new TreeMap<>();
    for (Repeats repeats : suite.scenarios()) {
      // Taken for repeats, the gap between two builds would count as noise and hide a regression.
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
    return new Release(labels.isEmpty() ? shortName(path) : labels, scenarios);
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
