package dev.harrier.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs {@code every-step} on the cases of {@code handlers/cases.yaml}. It takes two quick ones,
 * unless {@code -Dhandlers=inbox,two-commits} or {@code -Dhandlers=all} chooses. {@code
 * -Dhandlers.repeats=10} repeats them, with seeds that count up from {@code -Dseed}.
 */
@ExtendWith(HarrierExtension.class)
class EveryStepIT {
  private static final String QUICK = "ignored-status,lua-script";

  /** Most rows run only on request. Their programs are installed by now, as a subject needs. */
  @Test
  void eachRowNamesAValidSubject() throws IOException {
    assertThat(HandlerCase.all().values())
        .isNotEmpty()
        .allSatisfy(row -> Catalogue.subject(row.subject(), Path.of("")));
  }

  @TestFactory
  List<DynamicTest> eachHandlerGetsItsRightResult(Harrier harrier) throws IOException {
    Map<String, HandlerCase> cases = HandlerCase.all();
    String chosen = System.getProperty("handlers", QUICK);
    List<String> names =
        chosen.equals("all") ? List.copyOf(cases.keySet()) : List.of(chosen.split(","));
    assertThat(names).isSubsetOf(cases.keySet());
    int repeats = Integer.parseInt(System.getProperty("handlers.repeats", "1"));
    assertThat(repeats).as("handlers.repeats").isPositive();

    long firstSeed = Long.getLong("seed", ThreadLocalRandom.current().nextLong(1_000_000));
    List<DynamicTest> tests = new ArrayList<>();
    for (int repeat = 0; repeat < repeats; repeat++) {
      long seed = firstSeed + repeat;
      boolean first = repeat == 0;
      for (String name : names) {
        HandlerCase row = Objects.requireNonNull(cases.get(name));
        tests.add(
            dynamicTest(
                name + ", seed " + seed,
                () -> {
                  RunResult result = test(harrier, name, row, seed);
                  if (first) {
                    repeatTheFlawAlone(harrier, row, result);
                  }
                }));
      }
    }
    return tests;
  }

  private static void repeatTheFlawAlone(Harrier harrier, HandlerCase row, RunResult found) {
    HandlerCase.Flaw flaw = row.flaw();
    if (flaw == null) {
      return;
    }
    String file =
        Objects.requireNonNull(found.summary().steps()).handler().stream()
            .flatMap(step -> step.cases().stream().filter(each -> flaw.isAt(step, each.fault())))
            .flatMap(each -> Stream.ofNullable(each.scenario()))
            .findFirst()
            .orElseThrow();

    RunResult alone = harrier.run(found.folder().resolve(file).toString(), row.subject());

    assertThat(alone.broken())
        .as("broken by " + file)
        .containsExactlyInAnyOrderElementsOf(row.breaks());
    assertThat(alone.summary().faults()).as("faults of " + file).hasSize(1);
  }

  private static RunResult test(Harrier harrier, String name, HandlerCase row, long seed)
      throws IOException {
    long start = System.nanoTime();
    String verdict = "none";
    String judgement = "NOT AS EXPECTED";
    try {
      EffectRecord.Reader record = row.record().begin();
      RunResult result = run(harrier, name, row.subject(), seed);
      verdict = result.verdict().text();
      Optional<Journal> journal = record.after(result);
      check(row, result);
      journal.ifPresent(kept -> kept.assertAgreesWith(name, result.summary().messages()));
      judgement = journal.isPresent() ? "as expected" : "as expected, with no record to count";
      return result;
    } finally {
      long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
      System.out.printf(
          "handler %-22s seed %-7d %-12s %4d s  %s%n", name, seed, verdict, seconds, judgement);
    }
  }

  /** Harrier takes a run's seed from a system property, and its folder from the name. */
  private static RunResult run(Harrier harrier, String name, String subject, long seed) {
    String earlier = System.setProperty("seed", Long.toString(seed));
    try {
      return harrier.run(
          ScenarioBuilder.from("every-step").set("name", "every-step-" + name), subject);
    } finally {
      if (earlier == null) {
        System.clearProperty("seed");
      } else {
        System.setProperty("seed", earlier);
      }
    }
  }

  private static void check(HandlerCase row, RunResult result) {
    boolean passed = result.verdict() == Verdict.PASS;
    List<String> breaks = passed && row.orPassesWithBound() != null ? List.of() : row.breaks();
    RunAssert.assertThat(result).hasVerdict(breaks.isEmpty() ? Verdict.PASS : Verdict.FAIL);
    assertThat(result.broken()).as("broken").containsExactlyInAnyOrderElementsOf(breaks);
    assertThat(result.summary().doubts()).as("doubts").isEmpty();
    Steps steps = Objects.requireNonNull(result.summary().steps(), "the summary has no steps");
    row.assertAgreesWith(steps, passed);
  }
}
