package dev.harrier.reports.merge;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.suite.MergeRecord;
import dev.harrier.reports.suite.ShardRecord;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shards that have been read and found to belong together, and the folder that they go to. */
public final class Merge {
  private final List<StoredShard> shards;
  private final Path out;
  private final int count;
  private final Map<String, JointRun> jointRuns = new LinkedHashMap<>();

  private Merge(List<StoredShard> shards, Path out) {
    this.shards = shards;
    this.out = out;
    ShardRecord first = shards.get(0).record();
    count = first.count();
    ShardRecord.WholeLoad load = first.load();
    if (load != null) {
      for (String run : first.runs()) {
        List<LoadPart> parts =
            shards.stream().flatMap(shard -> LoadPart.of(shard, run).stream()).toList();
        if (!parts.isEmpty()) {
          jointRuns.put(run, new JointRun(parts, count, load));
        }
      }
    }
  }

  /**
   * Writes nothing. Throws {@link ReportException} for shards that are repeated or of different
   * suites, and for an output folder that holds anything or lies in an input.
   */
  public static Merge of(List<Path> inputs, Path out) {
    List<StoredShard> shards =
        inputs.stream()
            .flatMap(input -> StoredShard.in(input).stream())
            .sorted(Comparator.comparingInt(StoredShard::index))
            .toList();
    if (shards.isEmpty()) {
      throw new ReportException("a merge needs the folders of shards");
    }
    Agreement.check(shards);
    try {
      checkOutput(
          out, Stream.concat(inputs.stream(), shards.stream().map(StoredShard::folder)).toList());
    } catch (IOException e) {
      throw new ReportException("cannot read " + out + ": " + e, e);
    }
    return new Merge(shards, out);
  }

  private static void checkOutput(Path out, List<Path> inputs) throws IOException {
    Path real = realPath(out.toAbsolutePath());
    for (Path input : inputs) {
      if (real.startsWith(input.toRealPath())) {
        throw new ReportException(
            "%s is within %s, and a merge never writes to its inputs. Name another --out."
                .formatted(out, input));
      }
    }
    if (Files.exists(real) && !isEmptyFolder(real)) {
      throw new ReportException(
          out + " exists already, and a merge needs a new or empty folder. Name another --out.");
    }
  }

  /** Where a path leads, though its last parts may not exist yet. */
  private static Path realPath(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null || Files.exists(path)) {
      return path.toRealPath();
    }
    Path resolved = realPath(parent).resolve(path.getFileName()).normalize();
    return Files.exists(resolved) ? resolved.toRealPath() : resolved;
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.findAny().isEmpty();
    }
  }

  /** Copies the shards. Until {@link #finish}, the folder says that the merge is incomplete. */
  public void copy() {
    MergeRecord.write(out, List.of(), List.of("The merge did not finish."));
    shards.forEach(shard -> new ShardCopy(shard, out).copy());
  }

  /** Where the shards split a load, the summaries of the whole, by their folders. */
  public Map<Path, Summary> jointSummaries() {
    Map<Path, Summary> summaries = new LinkedHashMap<>();
    jointRuns.forEach((run, joint) -> summaries.put(out.resolve(run), joint.summary()));
    return summaries;
  }

  public void finish() {
    List<String> notes = new ArrayList<>();
    notes.add("Merged from " + Words.count(shards.size(), "shard") + ".");
    jointRuns.values().stream()
        .flatMap(joint -> joint.overlap().stream())
        .min(Comparator.comparingDouble(Overlap::share))
        .map(least -> (jointRuns.size() > 1 ? "In the run with the least overlap: " : "") + least)
        .ifPresent(notes::add);
    MergeRecord.write(out, notes, problems());
  }

  private List<String> problems() {
    List<String> problems = new ArrayList<>();
    List<String> missing =
        IntStream.rangeClosed(1, count)
            .filter(index -> shards.stream().noneMatch(shard -> shard.index() == index))
            .mapToObj(Integer::toString)
            .toList();
    if (!missing.isEmpty()) {
      String sentence =
          missing.size() == 1 ? "Shard %s of %d is missing." : "Shards %s of %d are missing.";
      problems.add(sentence.formatted(Words.list(missing), count));
    }
    shards.forEach(shard -> shard.problem().ifPresent(problems::add));
    if (problems.isEmpty() && shards.stream().allMatch(shard -> shard.begun().isEmpty())) {
      problems.add("No shard had anything to run.");
    }
    return problems;
  }
}
