package dev.harrier.reports.suite;

import dev.harrier.reports.summary.OutputFile;
import dev.harrier.reports.summary.SummaryJson;
import java.nio.file.Path;
import java.util.List;

/**
 * What a merge found. It stays in the merged folder, so that an index which is written again later
 * still knows of a missing shard.
 *
 * @param notes what the merged suite covers, one sentence each
 * @param problems why it cannot pass, one sentence each
 */
public record MergeRecord(int format, List<String> notes, List<String> problems) {
  public static final String FILE_NAME = "harrier-merge.json";

  /**
   * Holds the shards' own files, which are no runs of the merged suite. No scenario can have this
   * name.
   */
  public static final String SHARDS_FOLDER = "_merged-shards";

  private static final int FORMAT = 1;

  public static void write(Path folder, List<String> notes, List<String> problems) {
    OutputFile.write(
        folder.resolve(FILE_NAME), SummaryJson.format(new MergeRecord(FORMAT, notes, problems)));
  }

  static MergeRecord read(Path folder) {
    return SummaryJson.read(folder.resolve(FILE_NAME), MergeRecord.class, "merge", FORMAT);
  }

  /** Whether a path, relative to a suite's folder, leads into a {@link #SHARDS_FOLDER}. */
  public static boolean isSetAside(Path relative) {
    for (Path part : relative) {
      if (part.toString().equals(SHARDS_FOLDER)) {
        return true;
      }
    }
    return false;
  }
}
