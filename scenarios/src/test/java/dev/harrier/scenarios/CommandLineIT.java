package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.Management;
import dev.harrier.harness.stack.Stack;
import dev.harrier.harness.stack.StackKind;
import dev.harrier.harness.stack.StackRequest;
import dev.harrier.harness.stack.launch.Stacks;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The runnable jar, outside the checkout, under real signals. */
@Tag("slow")
class CommandLineIT {
  @TempDir private Path folder;

  private Command run(Map<String, String> environment, String arguments) throws IOException {
    return new Command(
        folder, environment, ("run --out out --set consumers=1 " + arguments).split(" "));
  }

  private Summary summary(String scenario) {
    return SummaryJson.read(folder.resolve("out/" + scenario + "/summary.json"));
  }

  @Test
  void theJarListsTheFleetToolAndRoutesToIt() throws Exception {
    assertThat(Command.finish(folder, 0, "--help")).containsPattern("fleet +Steers");
    assertThat(Command.finish(folder, 2, "fleet", "offline"))
        .contains("harrier fleet offline --help");
  }

  @Test
  void aFailureExplainsItselfLeavesNothingAndIsJudgedTheSameAgain() throws Exception {
    try (Command command =
        run(
            Map.of(),
            "baseline --subject ack-in-finally --set load.duration=2s --set load.rate=210/s")) {
      List<ProcessHandle> started = command.awaitLoad(folder.resolve("out/baseline"));

      assertThat(command.finish(1))
          .contains(
              "FAIL  baseline", "2 messages were lost", "no effect found", "./harrier run baseline")
          .doesNotContain("\u001b");
      command.assertLeftNothing(started);
    }
    Summary first = summary("baseline");
    Files.delete(folder.resolve("out/baseline/summary.json"));

    Command.finish(folder, 1, "check", "out/baseline");

    assertThat(summary("baseline")).isEqualTo(first);
    assertThat(first.logs().get(0).lines()).anyMatch(line -> line.contains("timed out"));
    assertThat(Command.finish(folder, 0, "explain", "out/baseline", first.stories().get(0).id()))
        .contains("never applied", "acked by consumer-1");
    assertThat(Command.finish(folder, 1, "compare", "out", "out", "--out", "compared"))
        .contains("comparison.html");
  }

  @Test
  void ctrlCLeavesAPartialReportAndNothingElse() throws Exception {
    try (Command command = run(Map.of(), "baseline --set load.duration=60s")) {
      List<ProcessHandle> started = command.awaitLoad(folder.resolve("out/baseline"));

      command.signal(Signal.INT);

      command.finish(130);
      command.assertLeftNothing(started);
    }
    assertThat(summary("baseline").verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(summary("baseline").reason()).contains("interrupted");
    assertThat(folder.resolve("out/baseline/report.html")).isNotEmptyFile();
  }

  @Test
  void aSuiteIsNeverGreenWhileItRunsNorAfterSigkill() throws Exception {
    Files.writeString(
        folder.resolve("brief.yaml"), "{name: brief, load: {rate: 50/s, duration: 1s}}");
    Files.writeString(
        folder.resolve("long.yaml"), "{name: long, load: {rate: 500/s, duration: 60s}}");
    try (Command command = run(Map.of(), "brief.yaml long.yaml")) {
      List<ProcessHandle> started = command.awaitLoad(folder.resolve("out/long"));
      assertThat(summary("brief").verdict()).isEqualTo(Verdict.PASS);
      assertSuiteIsInconclusive("1 run is unfinished");
      command.signal(Signal.KILL);
      command.finish(137);
      command.assertLeftNothing(started);
    }
    assertSuiteIsInconclusive("1 run is unfinished");

    Command.finish(folder, 3, "check", "out/long");

    assertSuiteIsInconclusive("1 was inconclusive and 1 passed");
  }

  private void assertSuiteIsInconclusive(String why) {
    assertThat(folder.resolve("out/index.html")).content().contains("Suite: inconclusive", why);
    assertThat(folder.resolve("out/summary.md")).content().contains("Harrier: inconclusive", why);
    assertThat(folder.resolve("out/junit.xml")).content().contains("tests=\"2\"", "errors=\"1\"");
  }

  @Test
  void aStallOfTheGeneratorShowsAtItsTrueSizeAndIsNotBlamedOnTheSubject() throws Exception {
    try (Command command =
        run(Map.of(), "baseline --set work=0ms --set load.duration=4s --set expect.p99=1s")) {
      command.awaitLoad(folder.resolve("out/baseline"));

      command.signal(Signal.STOP);
      Thread.sleep(2_000); // The stall itself.
      command.signal(Signal.CONT);

      assertThat(command.finish(3)).contains("Harrier itself was paused");
    }
    Latency latency = summary("baseline").latencyMicros();
    assertThat(latency.p99()).isBetween(1_900_000L, 2_900_000L);
    assertThat(latency.decode().getValueAtPercentile(75)).isBetween(900_000L, 1_900_000L);
  }

  @Test
  void onAnExternalBrokerWithNoToxiproxyNetworkAndProcessFaultsWorkAndNothingIsLeft()
      throws Exception {
    Assumptions.assumeFalse(
        Stacks.diagnose(StackRequest.of(folder)).kind() == StackKind.DOCKER,
        "needs the native stack");
    StackRequest request = StackRequest.of(folder.resolve("theirs")).withKind(StackKind.NATIVE);
    Files.writeString(
        folder.resolve("faults.yaml"),
        """
        name: faults
        load: {rate: 200/s, duration: 2s}
        faults: [{at: 500ms, do: silent-drop}, {do: crash}]
        expect: {resumes-within: 5s, held-done-within: 20s}
        """);
    try (Stack theirs = Stacks.start(request, line -> {})) {
      Management api = theirs.management();
      api.put(Map.of("password", "secret", "tags", "administrator"), "users/admin");
      Map<String, String> ports = new HashMap<>();
      api.get("overview")
          .path("listeners")
          .forEach(each -> ports.put(each.path("protocol").asText(), each.path("port").asText()));
      List<String> vhosts = api.get("vhosts").findValuesAsText("name");
      Map<String, String> external =
          Map.of(
              "HARRIER_EXTERNAL_URL", "amqp://admin:secret@127.0.0.1:" + ports.get("amqp"),
              "HARRIER_EXTERNAL_MANAGEMENT", "http://127.0.0.1:" + ports.get("http"),
              "HARRIER_TOXIPROXY", "off");
      try (Command command = run(external, "faults.yaml --stack external")) {
        List<ProcessHandle> started = command.awaitLoad(folder.resolve("out/faults"));

        assertThat(command.finish(0)).contains("PASS  faults");
        command.assertLeftNothing(started);
      }
      assertThat(api.get("vhosts").findValuesAsText("name")).isEqualTo(vhosts);
    }
    assertThat(summary("faults").stack().network()).isEqualTo("relay");
  }
}
