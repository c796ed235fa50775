package dev.harrier.scenarios;

import static dev.harrier.harness.scenario.FaultBuilder.fault;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.HistogramLogProcessor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs whose point is the harness's own behaviour. */
class VerdictsIT extends Runs {
  @TempDir private Path folder;

  VerdictsIT() {
    super("harrier-verdicts");
  }

  private static ScenarioBuilder brief(String name, int seconds) {
    return ScenarioBuilder.named(name).consumers(1).load(100, Duration.ofSeconds(seconds));
  }

  private RunResult runScript(String script, String more) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("script.yaml"),
            "command: [sh, -c, '%s']\nenv: {A: '${amqp.url}', E: '${effects.file}'}\neffects: {source: file}\n%s"
                .formatted(script, more));
    return harrier.run(brief("script", 1), file.toString());
  }

  @Test
  void aFaultThatDoesNotHitMakesTheRunInconclusive() {
    RunResult result =
        harrier.run(
            brief("miss", 1).fault(fault("crash").when("nack", 1).with("aim-within", "500ms")),
            "reference");

    RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
    assertThat(result.summary().reason()).contains("crash did not hit");
  }

  @Test
  void aCommandGetsItsWordsAsTheyAreAndHitsOnlyIfItSucceeds() throws IOException {
    Path scenario =
        Files.writeString(
            folder.resolve("commands.yaml"),
            """
        name: commands
        consumers: 1
        load: {rate: 100/s, duration: 1s}
        faults:
          - {do: run, command: [echo, "${queue}; $HOME *"]}
          - {do: run, command: [sh, -c, "echo no such fleet; exit 4"]}
          - {do: run, command: [sleep, 60], within: 100ms}
          - {do: run, command: [sh, -c, "echo up; sleep 1"], until: up}
        """);
    RunResult result = harrier.run(scenario.toString(), "reference");

    RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
    assertThat(result.summary().faults())
        .map(each -> each.hit() + ": " + each.evidence())
        .containsExactly(
            "true: it exited with code 0, saying \"work; $HOME *\"",
            "false: it exited with code 4, saying \"no such fleet\"",
            "false: it had not exited after 100ms",
            "true: it is running, saying \"up\"");
    assertThat(result.summary().doubts()).anyMatch(doubt -> doubt.contains("was to last the run"));
  }

  @Test
  void aSubjectThatCrashesAtStartIsReportedAtOnceWithItsLog() throws IOException {
    RunResult result = runScript("echo no such table; exit 7", "");

    RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
    assertThat(result.describe())
        .contains("exited with code 7 before it subscribed", "no such table");
    assertThat(result.summary().run().durationMillis()).isLessThan(30_000);
  }

  @Test
  void soIsOneThatNeverSubscribes() throws IOException {
    RunResult result = runScript("echo warming up; sleep 60", "starts-within: 500ms");

    RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
    assertThat(result.describe()).contains("did not connect within 500ms", "warming up");
  }

  @Test
  void aScenarioThatNeedsWhatTheSubjectLacksDoesNotApply() {
    RunResult result = harrier.run("nack-requeue-loop", "no-dedupe");

    RunAssert.assertThat(result).hasVerdict(Verdict.NOT_APPLICABLE);
    assertThat(result.summary().reason()).contains("poison");
  }

  @Test
  void fillingAClassicOutputQueueDestroysNothingThatIsInIt() {
    ScenarioBuilder scenario = ScenarioBuilder.from("queue-overflow").set("queue.type", "classic");

    RunAssert.assertThat(harrier.run(scenario, "reference")).passed();
  }

  @Test
  void theReferenceComesThroughEachConnectionAndProcessFault() {
    ScenarioBuilder scenario = brief("each-fault", 1).expect("resumes-within", "10s");
    Stream.of("stall", "outage", "pause")
        .forEach(kind -> scenario.fault(fault(kind).with("lasts", "300ms")));
    scenario.fault(fault("reset")).fault(fault("crash").when("ack", 3));

    RunResult result = harrier.run(scenario, "reference");

    RunAssert.assertThat(result).passed().hasNoFindings();
    assertThat(result.summary().faults()).hasSize(5).allMatch(each -> each.resumedMillis() != null);
    assertThat(result.summary().messages().redelivered()).isPositive();
  }

  @Test
  void aStallOfTheBrokerShowsAtItsTrueSizeInTheSummaryAndInTheLog() throws IOException {
    RunResult result =
        harrier.run(
            brief("broker-stall", 4)
                .work(Duration.ZERO)
                .fault(fault("pause-broker").at(Duration.ofSeconds(1)).with("lasts", "2s")),
            "reference");
    Path table = folder.resolve("latency");
    HistogramLogProcessor processor =
        new HistogramLogProcessor(
            new String[] {
              "-i",
              result.folder().resolve("latency.hlog").toString(),
              "-o",
              table.toString(),
              "-outputValueUnitRatio",
              "1",
              "-csv"
            });
    processor.run();

    // Half of the messages fell due in the stall, and waited from 2 s down to nothing.
    RunAssert.assertThat(result).passed();
    RunAssert.assertThat(result)
        .latencyAt(99)
        .isBetween(Duration.ofMillis(1_900), Duration.ofMillis(2_900));
    RunAssert.assertThat(result)
        .latencyAt(75)
        .isBetween(Duration.ofMillis(900), Duration.ofMillis(1_900));
    Latency latency = result.summary().latencyMicros();
    List<String> rows = Files.readAllLines(folder.resolve("latency.hgrm"));
    assertThat(rows).anyMatch(row -> row.startsWith(latency.p50() + ".000,0.500000000000,"));
    assertThat(rows).anyMatch(row -> row.startsWith(latency.p90() + ".000,0.900000000000,"));
    assertThat(rows)
        .last()
        .asString()
        .startsWith(latency.max() + ".000,1.000000000000," + latency.samples());
  }
}
