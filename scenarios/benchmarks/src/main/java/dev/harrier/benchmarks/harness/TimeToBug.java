package dev.harrier.benchmarks.harness;

import static dev.harrier.harness.scenario.FaultBuilder.fault;

import dev.harrier.benchmarks.frame.Bench;
import dev.harrier.benchmarks.frame.Contender;
import dev.harrier.benchmarks.frame.Contest;
import dev.harrier.benchmarks.frame.Metric;
import dev.harrier.benchmarks.frame.Ratio;
import dev.harrier.benchmarks.frame.Row;
import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;

/** How soon {@code every-step} finds a narrow gap, beside kills at random moments. */
public final class TimeToBug {
  private static final Metric SECONDS = Metric.less("s to the first bug");
  private static final Metric FOUND = Metric.more("found (1) or gave up (0)");

  /** One for each core: more would only start more slowly. */
  private static final int KILLED_INSTANCES = 2;

  /** Random kills come in runs of this many an instance, so that they can stop at a find. */
  private static final int KILLS_A_RUN = 30;

  private static final String SUBJECT =
      """
      command: ["${java}", -XX:TieredStopAtLevel=1, -XX:+UseSerialGC, -cp, "${harrier.classpath}",
        %s, %s, "${amqp.url}", "${queue}", "${redis.url}"]
      effects: {source: redis, list: effects, lag: 1s}
      """;

  private final Harrier harrier;
  private final long limitMillis;
  private final Random moments = new Random();

  private TimeToBug(Harrier harrier, long limitMillis) {
    this.harrier = harrier;
    this.limitMillis = limitMillis;
  }

  /** See {@link Row.Planner}. */
  public static List<Contest> plan(Bench bench) throws IOException {
    Path folder = Files.createDirectories(bench.folder().resolve("time-to-bug"));
    var row = new TimeToBug(bench.own(new Harrier(folder.resolve("runs"))), bench.scaled(180_000));
    List<Contest> contests = new ArrayList<>();
    for (NarrowWindow.Flaw flaw : NarrowWindow.Flaw.values()) {
      String name = flaw.name().toLowerCase(Locale.ROOT).replace('_', '-');
      Path subject = folder.resolve(name + ".yaml");
      Files.writeString(subject, SUBJECT.formatted(NarrowWindow.class.getName(), flaw));
      contests.add(row.contest(name, subject.toString()));
    }
    return contests;
  }

  private Contest contest(String name, String subject) {
    Contender ours =
        new Contender("every-step", "The catalogue's scenario", () -> everyStep(subject));
    Contender peer =
        new Contender(
            "Random kills",
            ("Each of %d busy instances is killed at a random moment in the two messages after it"
                    + " has resumed, again and again. A round that gives up counts as %d s, so"
                    + " the ratio is then a lower bound.")
                .formatted(KILLED_INSTANCES, limitMillis / 1000),
            () -> randomKills(subject));
    return new Contest(
        "timeToBug, " + name,
        "From the start of the load until a message is lost or repeated, with 20 ms handlers.",
        List.of(SECONDS, FOUND),
        List.of(ours, peer),
        List.of(Ratio.gain("timeToBug", SECONDS, ours, List.of(peer)).withTarget(20)),
        Contest.Pace.IN_COLD_TURNS);
  }

  private Map<Metric, Double> everyStep(String subject) {
    OptionalLong found = firstBugMillis(harrier.run("every-step", subject));
    Records.require(found.isPresent(), "every-step missed the flaw");
    return values(found.getAsLong(), true);
  }

  /** The time between runs is not counted. */
  private Map<Metric, Double> randomKills(String subject) {
    long spent = 0;
    while (spent < limitMillis) {
      RunResult run = harrier.run(killsAtRandom(), subject);
      OptionalLong found = firstBugMillis(run);
      if (found.isPresent() && spent + found.getAsLong() <= limitMillis) {
        return values(spent + found.getAsLong(), true);
      }
      spent += run.summary().faults().stream().mapToLong(Fault::startMillis).max().orElseThrow();
    }
    return values(limitMillis, false);
  }

  private ScenarioBuilder killsAtRandom() {
    ScenarioBuilder scenario =
        ScenarioBuilder.named("random-kills")
            .consumers(KILLED_INSTANCES)
            .load(0, Duration.ZERO)
            .set("load.backlog", 50)
            .set("load.trickle", "15/s");
    for (int instance = 1; instance <= KILLED_INSTANCES; instance++) {
      for (int kill = 0; kill < KILLS_A_RUN; kill++) {
        Duration wait = Duration.ofMillis(moments.nextLong(2 * NarrowWindow.WORK.toMillis() + 2));
        scenario.fault(
            fault("crash").on("consumer-" + instance).with(kill == 0 ? "at" : "after", wait));
      }
    }
    return scenario;
  }

  /** When the story of the first lost or repeated message ended. Empty if the run passed. */
  private static OptionalLong firstBugMillis(RunResult run) {
    Summary summary = run.summary();
    if (run.verdict() == Verdict.PASS) {
      return OptionalLong.empty();
    }
    Records.require(
        summary.messages().lost() + summary.messages().duplicated() > 0, run.describe());
    return summary.stories().stream().mapToLong(TimeToBug::endMillis).min();
  }

  private static long endMillis(Story story) {
    return story.lines().stream()
        .map(Story.Line::atMillis)
        .filter(Objects::nonNull)
        .max(Long::compare)
        .orElseThrow();
  }

  private static Map<Metric, Double> values(long millis, boolean found) {
    return Map.of(SECONDS, millis / 1e3, FOUND, found ? 1.0 : 0.0);
  }
}
