package dev.harrier.reports.suite;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the shards and merges in a suite's folder mean for it.
 *
 * @param shard present if the folder is itself one shard, and so only a part of a suite
 * @param notes what the suite covers, one sentence each
 * @param problems why the suite cannot pass, one sentence each
 */
public record Sharding(@Nullable ShardRecord shard, List<String> notes, List<String> problems) {
  public static final Sharding NONE = new Sharding(null, List.of(), List.of());

  /** Reads the records among the files below a suite's folder. */
  static Sharding of(Path root, List<Path> files) {
    ShardRecord own = null;
    List<String> notes = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Path file : files) {
      Path folder = file.resolveSibling("");
      if (file.endsWith(MergeRecord.FILE_NAME)) {
        MergeRecord merge = MergeRecord.read(folder);
        notes.addAll(merge.notes());
        problems.addAll(merge.problems());
      } else if (file.equals(root.resolve(ShardRecord.FILE_NAME))) {
        own = ShardRecord.read(root);
        notes.add("This is only " + own.name() + ".");
      } else if (file.endsWith(ShardRecord.FILE_NAME)) {
        problems.add(
            "%s is %s, and has not been through \"harrier merge\"."
                .formatted(root.relativize(folder), ShardRecord.read(folder).name()));
      }
    }
    return new Sharding(own, notes, problems);
  }
}
