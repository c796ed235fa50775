package dev.harrier.harness.cli;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.run.Progress;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.run.SuiteRunner;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  @Override
  public Integer call() {
    List<Plan> plans = plans();
    Progress progress = progress();
    List<Verdict> verdicts = new ArrayList<>();
    try (SuiteRunner runner = runner(progress)) {
      plans = runnable(plans, runner, progress);
      runner.announce(
          plans.stream()
              .flatMap(plan -> IntStream.rangeClosed(1, repeat).mapToObj(i -> folderOf(plan, i)))
              .toList());
      for (Plan plan : plans) {
        for (int i = 1; i <= repeat && !runner.wasCutShort(); i++) {
          RunResult result = runner.run(plan, seed + i - 1, folderOf(plan, i));
          progress.step(result.describe() + "\n");
          verdicts.add(result.verdict());
        }
      }
    }
    int planned = plans.size() * repeat;
    if (planned > 1) {
      String rest =
          verdicts.size() < planned ? ", " + (planned - verdicts.size()) + " not run" : "";
      progress.step(tally(verdicts) + rest + ": " + folder.resolve("index.html"));
    }
    return Exit.of(verdicts);
  }

  private Path folderOf(Plan plan, int repetition) {
    return Path.of(plan.scenario().runName(), repeat == 1 ? "" : Integer.toString(repetition));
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
