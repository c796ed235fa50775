package dev.harrier.harness.cli;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.run.Progress;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.run.SuiteRunner;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.shard.LoadShare;
import dev.harrier.harness.shard.PlannedRun;
import dev.harrier.harness.shard.Shard;
import dev.harrier.harness.shard.ShardFolder;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    sortOptions = false,
    description = "Runs scenarios on a subject and judges it.")
final class RunCommand extends SubjectCommand {
  private static final int MAX_REPEATS = 1_000;

  @Parameters(paramLabel = "NAME|FILE", description = "Built-in scenarios or scenario files.")
  private List<String> scenarios = new ArrayList<>();

  @Option(names = "--all", description = "Every built-in scenario but those run by name only.")
  private boolean all;

  @Option(names = "--tag", split = ",", paramLabel = "TAG", description = "Those with this tag.")
  private List<String> tags = new ArrayList<>();

  @Option(names = "--repeat", paramLabel = "N", description = "Runs each scenario N times.")
  private int repeat = 1;

  @Option(
      names = "--split-load",
      description = "Shards divide one scenario's load on an external broker, not the runs.")
  private boolean splitLoad;

  @Override
  public Integer call() {
    List<Plan> plans = plans();
    Optional<Shard> shard = shard();
    Progress progress = progress();
    try (SuiteRunner runner = runner(progress)) {
      if (splitLoad && (shard.isEmpty() || scenarios.size() != 1 || !runner.isExternal())) {
        throw new InputException(
            "--split-load needs one scenario, --shard, and a broker that the shards share:"
                + " --stack external.");
      }
      List<PlannedRun> runs = repeated(runnable(plans, runner, progress));
      return shard.isPresent()
          ? performShard(shard.get(), runs, runner, progress)
          : Exit.of(perform(runs, LongUnaryOperator.identity(), runner, progress));
    }
  }

  private int performShard(
      Shard shard, List<PlannedRun> suite, SuiteRunner runner, Progress progress) {
    ShardFolder.checkUnused(folder);
    ShardFolder record = new ShardFolder(shard, folder, terms());
    List<PlannedRun> own = splitLoad ? record.takeLoad(suite) : record.takeRuns(suite);
    progress.step(
        "Shard %s takes %s."
            .formatted(
                shard,
                splitLoad
                    ? "its share of the load"
                    : own.size() + " of " + Words.count(suite.size(), "run")));
    LongUnaryOperator seeds = splitLoad ? new LoadShare(shard)::seed : LongUnaryOperator.identity();
    List<Verdict> verdicts = perform(own, seeds, runner, progress);
    record.end();
    // Whether anything at all passed is for the merge to say.
    return verdicts.stream().allMatch(Verdict.NOT_APPLICABLE::equals)
        ? Exit.PASS
        : Exit.of(verdicts);
  }

  private List<Verdict> perform(
      List<PlannedRun> runs, LongUnaryOperator seeds, SuiteRunner runner, Progress progress) {
    runner.announce(runs.stream().map(PlannedRun::folder).toList());
    List<Verdict> verdicts = new ArrayList<>();
    for (int i = 0; i < runs.size() && !runner.wasCutShort(); i++) {
      PlannedRun run = runs.get(i);
      RunResult result =
          runner.run(run.plan(), seeds.applyAsLong(seed() + run.repeat()), run.folder());
      progress.step(result.describe() + "\n");
      verdicts.add(result.verdict());
    }
    if (runs.size() > 1) {
      int left = runs.size() - verdicts.size();
      String rest = left > 0 ? ", " + left + " not run" : "";
      progress.step(tally(verdicts) + rest + ": " + folder.resolve("index.html"));
    }
    return verdicts;
  }

  private List<PlannedRun> repeated(List<Plan> plans) {
    List<PlannedRun> runs = new ArrayList<>();
    for (Plan plan : plans) {
      for (int i = 0; i < repeat; i++) {
        String number = repeat == 1 ? "" : Integer.toString(i + 1);
        runs.add(new PlannedRun(plan, Path.of(plan.scenario().runName(), number), i));
      }
    }
    return runs;
  }

  private List<Plan> plans() {
    if ((all || !tags.isEmpty()) != scenarios.isEmpty()) {
      throw new InputException(
          "Name scenarios, or give --all or --tag. \"harrier list\" shows the built-in ones.");
    }
    if (repeat < 1 || repeat > MAX_REPEATS) {
      throw new InputException("--repeat must be from 1 to " + MAX_REPEATS + ".");
    }
    List<Plan> plans =
        new ArrayList<>(
            Plan.of(
                scenarios.isEmpty() ? Catalogue.suiteNames(tags) : scenarios,
                subject,
                settings,
                Path.of("")));
    Set<String> names = new HashSet<>();
    for (Plan plan : plans) {
      if (!names.add(plan.scenario().runName().toLowerCase(Locale.ROOT))) {
        throw new InputException(
            "Two scenarios are named "
                + plan.scenario().runName()
                + ". To run one twice, use --repeat.");
      }
    }
    plans.sort(Plan.FEWEST_STACKS);
    return plans;
  }

  /**
   * The plans that this stack can run. One that it cannot is an error if the user named it, and is
   * left out if it came from {@code --all} or a tag.
   */
  private List<Plan> runnable(List<Plan> plans, SuiteRunner runner, Progress progress) {
    List<Plan> runnable = new ArrayList<>();
    for (Plan plan : plans) {
      runner.checkFree(Path.of(plan.scenario().runName()));
      Optional<String> refusal = runner.refusal(plan);
      if (refusal.isEmpty()) {
        runnable.add(plan);
      } else if (scenarios.isEmpty()) {
        progress.step("Left out: " + refusal.get());
      } else {
        throw new InputException(refusal.get());
      }
    }
    return runnable;
  }

  private static String tally(List<Verdict> verdicts) {
    return Stream.of(Verdict.values())
        .filter(verdicts::contains)
        .map(verdict -> Collections.frequency(verdicts, verdict) + " " + verdict.text())
        .collect(Collectors.joining(", "));
  }
}
