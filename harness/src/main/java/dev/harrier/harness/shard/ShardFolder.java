package dev.harrier.harness.shard;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.process.Uninterrupted;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.run.Provenance;
import dev.harrier.reports.Reports;
import dev.harrier.reports.suite.MergeRecord;
import dev.harrier.reports.suite.ShardRecord;
import dev.harrier.reports.suite.ShardRecord.WholeLoad;
import dev.harrier.reports.suite.Suite;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks a shard's runs, and keeps the record by which a merge knows them. Not thread-safe. */
public final class ShardFolder {
  private final Shard shard;
  private final Path out;
  private final Terms terms;
  private final List<String> runs = new ArrayList<>();
  private @Nullable WholeLoad load;
  private boolean claimed;

  /** Writes nothing until it takes runs. */
  public ShardFolder(Shard shard, Path out, Terms terms) {
    this.shard = shard;
    this.out = out;
    this.terms = terms;
  }

  /**
   * Throws if the folder is a shard's. A later run could stand in there for one that the shard
   * owes, on terms that nothing has checked.
   */
  public static void checkNotAShard(Path out) {
    if (ShardRecord.isIn(out)) {
      throw new InputException(out + " holds a shard already. Name another --out.");
    }
  }

  /** Throws if the folder has results, which a merge would take for the shard's. */
  public static void checkUnused(Path out) {
    checkNotAShard(out);
    Reports.checkSuiteFolder(out);
    if (Files.exists(out.resolve(MergeRecord.FILE_NAME))
        || (Files.isDirectory(out) && !Suite.readFolder(out).isEmpty())) {
      throw new InputException(
          out
              + " holds results already, and a shard needs a folder of its own. Name another --out.");
    }
  }

  /** This shard's runs among those of the whole suite, in their order. */
  public List<PlannedRun> takeRuns(List<PlannedRun> all) {
    Map<Plan, Duration> estimates = new HashMap<>();
    Map<String, Duration> times = new HashMap<>();
    all.forEach(
        run -> times.put(run.entry(), estimates.computeIfAbsent(run.plan(), ExpectedTime::of)));
    Map<String, Integer> places = Split.of(times, shard.count());
    List<PlannedRun> own = new ArrayList<>();
    for (PlannedRun run : all) {
      int place = Objects.requireNonNull(places.get(run.entry()));
      terms.add(run, Integer.toString(place));
      if (place == shard.index()) {
        own.add(run);
      }
    }
    return take(own);
  }

  /** Every repeat of one plan, with this shard's share of its load. */
  public List<PlannedRun> takeLoad(List<PlannedRun> repeats) {
    Plan whole = repeats.get(0).plan();
    Plan share = new LoadShare(shard).of(whole);
    repeats.forEach(run -> terms.add(run, "all"));
    load =
        new WholeLoad(
            Provenance.settings(whole.scenario()), whole.scenario().load().length().toMillis());
    return take(
        repeats.stream().map(run -> new PlannedRun(share, run.folder(), run.repeat())).toList());
  }

  /** Takes back runs that are no longer needed, so that a merge does not wait for them. */
  public void withdraw(List<PlannedRun> unneeded) {
    unneeded.forEach(run -> runs.remove(run.entry()));
    store(false);
  }

  /** Says that the shard will take no further runs. */
  public void end() {
    if (claimed) {
      store(true);
    }
  }

  private List<PlannedRun> take(List<PlannedRun> own) {
    if (!claimed) {
      claim();
      claimed = true;
    }
    own.forEach(run -> runs.add(run.entry()));
    store(false);
    return own;
  }

  /** Of two shards that are started on one folder at once, only one can create this file. */
  private void claim() {
    Uninterrupted.get(
        () -> {
          try {
            return Files.createFile(Files.createDirectories(out).resolve(ShardRecord.FILE_NAME));
          } catch (FileAlreadyExistsException e) {
            throw new InputException(out + " holds a shard already. Name another --out.", e);
          }
        });
  }

  private void store(boolean ended) {
    ShardRecord record =
        new ShardRecord(
            ShardRecord.FORMAT, shard.index(), shard.count(), terms.toMap(), runs, load, ended);
    Uninterrupted.get(
        () -> {
          record.write(out);
          return out;
        });
  }
}
