package dev.harrier.reports.suite;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.harrier.reports.summary.OutputFile;
import dev.harrier.reports.summary.SummaryJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a shard's folder says of itself. It is stored before the shard's first run starts.
 *
 * @param index counts from 1
 * @param terms what the shards of one suite must agree on, by name. A shard leaves out a term that
 *     its machine cannot know.
 * @param runs the folders of this shard's runs, relative to its own, with a slash after each part
 * @param load absent unless the shards split one scenario's load, and so all make the same runs
 * @param ended false while the shard runs, and for good if it was killed
 */
public record ShardRecord(
    int format,
    int index,
    int count,
    Map<String, String> terms,
    List<String> runs,
    @JsonSetter(nulls = Nulls.SET) @Nullable WholeLoad load,
    boolean ended) {
  public static final String FILE_NAME = "harrier-shard.json";
  public static final int FORMAT = 1;
  public static final int MOST_SHARDS = 1_000;

  /**
   * The load that the shards offer between them.
   *
   * @param settings as an unsharded run's summary would have them
   * @param lengthMillis 0 for a load that is only a backlog
   */
  public record WholeLoad(Map<String, String> settings, long lengthMillis) {}

  public ShardRecord {
    if (index < 1 || index > count || count > MOST_SHARDS) {
      throw new IllegalArgumentException("there is no shard " + index + " of " + count);
    }
    for (String run : runs) {
      if (!run.matches("[\\p{L}\\p{N}][^/\\\\:]*/(\\d+/)?")) {
        throw new IllegalArgumentException(run + " is not a run's folder");
      }
    }
    terms = Collections.unmodifiableMap(new TreeMap<>(terms));
    runs = List.copyOf(runs);
  }

  public static boolean isIn(Path folder) {
    return Files.exists(folder.resolve(FILE_NAME));
  }

  public static ShardRecord read(Path folder) {
    return SummaryJson.read(folder.resolve(FILE_NAME), ShardRecord.class, "shard", FORMAT);
  }

  public void write(Path folder) {
    OutputFile.write(folder.resolve(FILE_NAME), SummaryJson.format(this));
  }

  /** Such as {@code shard 2 of 4}. */
  public String name() {
    return "shard " + index + " of " + count;
  }
}
