package dev.harrier.harness.explore;

import dev.harrier.harness.process.Uninterrupted;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.run.Progress;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.run.SuiteRunner;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Runs random schedules on a subject until one fails or the time is up. Not thread-safe. */
public final class Exploration {
  private static final String FOUND = "found";

  private final SuiteRunner runner;
  private final String subject;
  private final FaultGenerator generator;
  private final List<String> settings;
  private final Progress progress;
  private int passed;
  private int missed;
  private int inconclusive;

  /**
   * @param subject as a command line names it
   * @param settings overrides for every schedule
   */
  public Exploration(
      SuiteRunner runner,
      String subject,
      FaultGenerator generator,
      List<String> settings,
      Progress progress) {
    this.runner = runner;
    this.subject = subject;
    this.generator = generator;
    this.settings = settings;
    this.progress = progress;
  }

  /** Starts no schedule after the time. Shrinking a failure takes what it needs on top. */
  public Optional<Counterexample> search(long seed, Duration time) {
    runner.checkFree(Path.of(FOUND + ".yaml"));
    long start = System.nanoTime();
    for (long next = seed; !runner.wasCutShort(); next++) {
      FaultSchedule schedule = generator.draw(next);
      RunResult result = run(schedule, "seed-" + next, next);
      if (result.verdict() == Verdict.FAIL) {
        return Optional.of(shrink(schedule, result, next));
      }
      count(result);
      if (System.nanoTime() - start >= time.toNanos()) {
        break;
      }
    }
    return Optional.empty();
  }

  /**
   * Whether some schedule passed, and every inconclusive one was so only because a fault missed.
   */
  public boolean conclusive() {
    return passed > 0 && inconclusive == 0;
  }

  public String tally() {
    return "%d passed, %d had a fault that missed, %d were inconclusive"
        .formatted(passed, missed, inconclusive);
  }

  /** Overlapping faults can make each other miss. Such a run tests less, so it is counted apart. */
  private void count(RunResult result) {
    Summary summary = result.summary();
    long misses =
        summary.faults().stream()
            .filter(fault -> !fault.hit())
            .map(fault -> fault.kind() + fault.evidence())
            .distinct()
            .count();
    if (result.verdict() == Verdict.PASS) {
      passed++;
    } else if (misses > 0 && misses == summary.doubts().size()) {
      missed++;
    } else {
      inconclusive++;
    }
  }

  private Counterexample shrink(FaultSchedule schedule, RunResult failure, long seed) {
    progress.step(failure.describe() + "\nShrinking its " + schedule.faults().size() + " faults");
    // The gravest offence comes first. Holding on to it keeps the shrinking from changing the bug.
    String broken = failure.broken().get(0);
    Map<List<PlannedFault>, RunResult> runs = new HashMap<>(Map.of(schedule.faults(), failure));
    List<PlannedFault> fewest =
        Shrinker.shrink(
            schedule.faults(),
            faults -> {
              if (Thread.currentThread().isInterrupted()) {
                return false;
              }
              String name = "seed-" + seed + "-shrunk-" + runs.size();
              RunResult result = run(schedule.with(faults), name, seed);
              runs.put(faults, result);
              return result.broken().contains(broken);
            });
    Path file = write(runner.out(), schedule.with(fewest), FOUND);
    boolean repeated =
        !Thread.currentThread().isInterrupted() && run(file, FOUND, seed).broken().contains(broken);
    return new Counterexample(
        file,
        schedule.faults().size(),
        fewest.size(),
        Objects.requireNonNull(runs.get(fewest)),
        repeated);
  }

  private RunResult run(FaultSchedule schedule, String name, long seed) {
    runner.checkFree(Path.of(name));
    return run(write(runner.out().resolve("schedules"), schedule, name), name, seed);
  }

  private RunResult run(Path file, String name, long seed) {
    Plan plan = Plan.single(Plan.of(List.of(file.toString()), subject, settings, Path.of("")));
    RunResult result = runner.run(plan, seed, Path.of(name));
    progress.step(result.describe().lines().findFirst().orElse("") + "\n");
    return result;
  }

  private static Path write(Path folder, FaultSchedule schedule, String name) {
    Path file = folder.resolve(name + ".yaml");
    return Uninterrupted.get(
        () -> {
          Files.createDirectories(folder);
          return Files.writeString(file, schedule.toYaml(name), StandardOpenOption.CREATE_NEW);
        });
  }
}
