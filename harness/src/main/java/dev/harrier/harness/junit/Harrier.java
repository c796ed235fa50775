package dev.harrier.harness.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.process.OrderlyExit;
import dev.harrier.harness.run.ConsoleProgress;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.run.Progress;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.run.SuiteRunner;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.harness.shard.PlannedRun;
import dev.harrier.harness.shard.Shard;
import dev.harrier.harness.shard.ShardFolder;
import dev.harrier.harness.shard.Terms;
import dev.harrier.reports.ComparisonResult;
import dev.harrier.reports.Reports;
import dev.harrier.reports.compare.Gate;
import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.suite.ShardRecord;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs scenarios from tests, one at a time, and keeps their reports in {@code target/harrier}.
 *
 * <p>System properties steer it: {@code scenario}, {@code tag}, {@code subject}, {@code baseline},
 * {@code threshold}, {@code repeat}, {@code label}, {@code seed} and {@code shard}; {@code
 * harrier.out} moves the reports, and {@code harrier.folder} is where the relative paths in those
 * properties start.
 */
public final class Harrier implements AutoCloseable {
  private final SuiteRunner runner;
  private final @Nullable ShardFolder shard;
  private final Set<Path> reserved = new HashSet<>();
  private final Progress progress =
      new ConsoleProgress(new PrintWriter(new OutputStreamWriter(System.out, UTF_8)), false);

  /** Writes to the given folder. What an earlier build left there is moved aside, not deleted. */
  public Harrier(Path out) {
    String label = property("label").orElse(null);
    Terms terms = new Terms(List.of(), label, property("seed").map(Long::valueOf).orElse(null));
    shard = shard().map(part -> new ShardFolder(part, out, terms)).orElse(null);
    if (shard != null && property("baseline").isPresent()) {
      throw new InputException(
          "A shard cannot be compared with a baseline. Leave out -Dbaseline, and compare what"
              + " \"harrier merge\" makes of the shards.");
    }
    setAside(out);
    runner = new SuiteRunner(out, null, label, progress);
  }

  static Harrier fromSystem() {
    return new Harrier(Path.of(property("harrier.out").orElse("target/harrier")));
  }

  /** Runs a built-in scenario or a file on a built-in subject or a file. */
  public RunResult run(String scenario, String subject) {
    return run(Plan.single(Plan.of(List.of(scenario), subject, List.of(), Path.of(""))));
  }

  public RunResult run(ScenarioBuilder scenario, String subject) {
    return run(Plan.of(scenario, subject, Path.of("")));
  }

  /**
   * One named test for each scenario, or for every built-in one if none is named, and then one for
   * the comparison if there is a baseline. A scenario that does not apply is skipped.
   */
  public Stream<DynamicTest> tests(String subject, String... scenarios) {
    return tests(subject, chosen(List.of(scenarios), List.of()));
  }

  /** As {@link #tests}, for the built-in scenarios with any of these tags, such as {@code core}. */
  public Stream<DynamicTest> testsTagged(String subject, String... tags) {
    return tests(subject, chosen(List.of(), List.of(tags)));
  }

  /** The scenarios that the properties choose, or else those that have any of these tags. */
  public static List<String> scenariosTagged(String... tags) {
    return chosen(List.of(), List.of(tags)).scenarios();
  }

  /** The shard that the properties choose. */
  public static Optional<Shard> shard() {
    return property("shard").map(Shard::parse);
  }

  /** {@code named} tells whether they were asked for one by one. */
  private record Choice(List<String> scenarios, boolean named) {}

  private static Choice chosen(List<String> usual, List<String> usualTags) {
    Optional<List<String>> tags = listed("tag");
    List<String> names =
        listed("scenario")
            .map(list -> list.stream().map(Harrier::located).toList())
            .orElse(tags.isPresent() ? List.of() : usual);
    if (names.size() == 1 && Names.same(names.get(0), "all")) {
      return new Choice(Catalogue.suiteNames(tags.orElse(List.of())), false);
    }
    return names.isEmpty()
        ? new Choice(Catalogue.suiteNames(tags.orElse(usualTags)), false)
        : new Choice(names, true);
  }

  private static Optional<List<String>> listed(String name) {
    return property(name).map(list -> Stream.of(list.split(",")).map(String::strip).toList());
  }

  private synchronized Stream<DynamicTest> tests(String subject, Choice choice) {
    List<Plan> plans =
        Plan.of(
                choice.scenarios(),
                property("subject").map(Harrier::located).orElse(subject),
                List.of(),
                Path.of(""))
            .stream()
            .sorted(Plan.FEWEST_STACKS)
            .toList();
    int repeats = Math.max(1, property("repeat").map(Integer::parseInt).orElse(1));
    List<List<PlannedRun>> byPlan = plans.stream().map(plan -> reserve(plan, repeats)).toList();
    List<PlannedRun> runnable =
        byPlan.stream()
            .flatMap(List::stream)
            .filter(run -> runner.refusal(run.plan()).isEmpty())
            .toList();
    List<PlannedRun> own = shard == null ? runnable : shard.takeRuns(runnable);
    runner.announce(own.stream().map(PlannedRun::folder).toList());
    List<DynamicTest> tests = new ArrayList<>();
    for (List<PlannedRun> all : byPlan) {
      Plan plan = all.get(0).plan();
      Optional<String> refusal = runner.refusal(plan);
      List<PlannedRun> runs = refusal.isEmpty() ? all.stream().filter(own::contains).toList() : all;
      if (!runs.isEmpty()) {
        tests.add(
            DynamicTest.dynamicTest(
                plan.scenario().runName(),
                () -> {
                  Assumptions.assumeTrue(choice.named() || refusal.isEmpty(), refusal::orElseThrow);
                  test(runs);
                }));
      }
    }
    if (shard != null && tests.isEmpty()) {
      // Maven fails a build in which a class that was asked for by name has no test.
      tests.add(
          DynamicTest.dynamicTest(
              "empty shard", () -> Assumptions.abort("Other shards have all the runs.")));
    }
    return Stream.concat(
        tests.stream(),
        property("baseline").stream()
            .map(
                baseline ->
                    DynamicTest.dynamicTest("baseline comparison", () -> compare(baseline))));
  }

  @Override
  public synchronized void close() {
    try (runner) {
      if (shard != null) {
        shard.end();
      }
    }
  }

  private synchronized void test(List<PlannedRun> runs) {
    for (int i = 0; i < runs.size(); i++) {
      RunResult result = run(runs.get(i).plan(), runs.get(i).folder());
      if (result.verdict() != Verdict.PASS) {
        // This run decides the test, so its remaining repeats are not run.
        List<PlannedRun> rest = runs.subList(i + 1, runs.size());
        runner.withdraw(rest.stream().map(PlannedRun::folder).toList());
        if (shard != null) {
          shard.withdraw(rest);
        }
      }
      Assumptions.assumeFalse(
          result.verdict() == Verdict.NOT_APPLICABLE, Words.printable(result.summary().reason()));
      RunAssert.assertThat(result).passed();
    }
  }

  private List<PlannedRun> reserve(Plan plan, int repeats) {
    return IntStream.range(0, repeats)
        .mapToObj(repeat -> new PlannedRun(plan, reserveFolder(plan), repeat))
        .toList();
  }

  private Path reserveFolder(Plan plan) {
    String name = plan.scenario().runName();
    Path folder = Path.of(name);
    for (int n = 2; Files.exists(runner.out().resolve(folder)) || !reserved.add(folder); n++) {
      folder = Path.of(name + "." + n);
    }
    return folder;
  }

  private synchronized RunResult run(Plan plan) {
    return run(plan, reserveFolder(plan));
  }

  private RunResult run(Plan plan, Path folder) {
    long seed =
        property("seed")
            .map(Long::parseLong)
            .orElse(ThreadLocalRandom.current().nextLong(1_000_000));
    OrderlyExit exit = new OrderlyExit();
    try (exit) {
      RunResult result = runner.run(plan, seed, folder);
      progress.step(result.describe() + "\n");
      return result;
    }
  }

  private void compare(String baseline) {
    Thresholds usual = Thresholds.defaults();
    ComparisonResult result =
        Reports.compare(
            List.of(home().resolve(baseline), runner.out()),
            property("threshold").map(usual::with).orElse(usual),
            runner.out().resolve("comparison"));
    progress.step(result.text());
    if (result.gate() != Gate.PASS) {
      throw new AssertionError(result.text() + "\nReport: " + result.page());
    }
  }

  /** Maven runs tests in their module's folder, which is not where its user typed the path. */
  private static String located(String nameOrFile) {
    Path file = home().resolve(nameOrFile);
    return Files.isRegularFile(file) ? file.toString() : nameOrFile;
  }

  private static Path home() {
    return Path.of(property("harrier.folder").orElse(""));
  }

  private static Optional<String> property(String name) {
    return Optional.ofNullable(System.getProperty(name))
        .map(String::strip)
        .filter(text -> !text.isEmpty());
  }

  private static void setAside(Path out) {
    if (Reports.holdsSuite(out) || ShardRecord.isIn(out)) {
      try {
        long earlier = Files.getLastModifiedTime(out).toMillis();
        Files.move(out, out.resolveSibling(out.getFileName() + "-" + earlier));
      } catch (IOException e) {
        throw new UncheckedIOException("cannot move the earlier reports in " + out + " aside", e);
      }
    }
  }
}
