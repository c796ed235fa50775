package dev.harrier.harness.cli;

import dev.harrier.harness.explore.Counterexample;
import dev.harrier.harness.explore.Exploration;
import dev.harrier.harness.explore.FaultGenerator;
import dev.harrier.harness.input.Durations;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.run.Progress;
import dev.harrier.harness.run.SuiteRunner;
import dev.harrier.harness.scenario.Catalogue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "explore",
    sortOptions = false,
    description = "Runs random faults until some fail, and shrinks those to a scenario file.")
final class ExploreCommand extends SubjectCommand {
  @Option(names = "--for", paramLabel = "TIME", description = "How long to search (10m).")
  private String time = "10m";

  @Option(names = "--faults", split = ",", paramLabel = "FAULT", description = "Only these faults.")
  private List<String> faults = new ArrayList<>();

  @Override
  public Integer call() {
    Duration limit;
    try {
      limit = Durations.parse(time);
    } catch (IllegalArgumentException e) {
      throw new InputException("--for: " + e.getMessage(), e);
    }
    long seed = shard().map(shard -> shard.firstSeed(seed())).orElse(seed());
    Progress progress = progress();
    try (SuiteRunner runner = runner(progress)) {
      FaultGenerator generator =
          new FaultGenerator(
              Catalogue.subject(subject, Path.of("")), faults, settings, runner::canRun);
      Exploration exploration = new Exploration(runner, subject, generator, settings, progress);
      Optional<Counterexample> counterexample = exploration.search(seed, limit);
      if (counterexample.isPresent()) {
        progress.step(describe(counterexample.get()));
        return Exit.FAIL;
      }
      progress.step(
          "No schedule failed, from seed %d on: %s. %s"
              .formatted(seed, exploration.tally(), folder.resolve("index.html")));
      return exploration.conclusive() ? Exit.PASS : Exit.INCONCLUSIVE;
    }
  }

  private static String describe(Counterexample counterexample) {
    return "%s\n\nShrunk from %d faults to %d, which %s when run once more: %s"
        .formatted(
            counterexample.result().describe(),
            counterexample.drawn(),
            counterexample.left(),
            counterexample.repeated() ? "failed again" : "did not fail",
            counterexample.file());
  }
}
