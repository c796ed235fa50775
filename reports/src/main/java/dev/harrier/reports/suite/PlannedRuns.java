package dev.harrier.reports.suite;

import dev.harrier.reports.summary.OutputFile;
import dev.harrier.reports.summary.SummaryJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The runs that a suite's folder is still waiting for. They are stored before the first run starts,
 * so that a suite which is running, or was killed, cannot be taken for a finished one.
 *
 * @param runs their folders, relative to the suite's, with a slash after each part
 */
public record PlannedRuns(int format, List<String> runs) {
  public static final String FILE_NAME = "harrier-plan.json";
  private static final int FORMAT = 1;

  /** The folder's planned runs that have no summary yet. */
  static List<String> pendingIn(Path folder) {
    Path file = folder.resolve(FILE_NAME);
    return Files.exists(file)
        ? SummaryJson.read(file, PlannedRuns.class, "plan", FORMAT).runs().stream()
            .filter(run -> !Files.exists(folder.resolve(run).resolve(SummaryJson.FILE_NAME)))
            .toList()
        : List.of();
  }

  /**
   * Changes the list and drops the runs that have finished. The file goes when none is left.
   * Callers that share the folder must take turns.
   */
  public static void update(Path folder, UnaryOperator<List<String>> change) {
    Path file = folder.resolve(FILE_NAME);
    List<String> runs = change.apply(pendingIn(folder));
    if (runs.isEmpty()) {
      OutputFile.delete(file);
    } else {
      OutputFile.write(file, SummaryJson.format(new PlannedRuns(FORMAT, runs)));
    }
  }
}
