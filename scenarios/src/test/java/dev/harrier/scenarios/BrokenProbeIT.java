package dev.harrier.scenarios;

import static dev.harrier.harness.scenario.FaultBuilder.fault;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.process.Programs;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.harness.stack.Resources;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.install.DebianPackages;
import dev.harrier.harness.stack.install.Installation;
import dev.harrier.harness.stack.install.Installer;
import dev.harrier.harness.stack.install.ServerProgram;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Verdicts on a real broker that lacks functions which the probe calls, as a new release may. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BrokenProbeIT {
  private static final String START_WITH_BROKEN_PROBE =
      """
      #!/bin/sh
      sed -i.whole -e 's/ra:consistent_query/ra:gone/' -e 's/rabbit:is_running/rabbit:gone/' \\
        -e 's/:get_vm_memory_high_watermark/:gone/' "$HARRIER_PROBE_FILE"
      cat "${0%%/*}/freeze.erl" >>"$HARRIER_PROBE_FILE"
      %s
      exec '%s' "$@"
      """;

  /** Suspends the broker's collectors of statistics for as long as a file exists. */
  private static final String FREEZE_STATISTICS =
      """
      spawn(fun Watch() ->
          Verb = case filelib:is_file("%s") of true -> suspend; false -> resume end,
          [catch sys:Verb(Name) || Name <- registered(),
                                   lists:suffix("_metrics_collector", atom_to_list(Name))],
          timer:sleep(200),
          Watch()
      end).
      """;

  private Harrier harrier;
  private Path freeze;

  @BeforeAll
  void breakTheProbe(@TempDir Path folder) throws IOException {
    Installation rabbit;
    try (Resources resources = new Resources()) {
      rabbit =
          new Installer(Settings.fromSystem())
              .get(ServerProgram.RABBITMQ, new DebianPackages(resources), line -> {});
    }
    freeze = folder.resolve("freeze");
    Files.writeString(folder.resolve("freeze.erl"), FREEZE_STATISTICS.formatted(freeze));
    Map<String, String> environment = rabbit.environment();
    StringBuilder exports = new StringBuilder();
    environment.forEach((name, value) -> exports.append("export %s='%s';".formatted(name, value)));
    Path wrapper =
        Files.writeString(
            folder.resolve("rabbitmq-server"),
            START_WITH_BROKEN_PROBE.formatted(exports, rabbit.program()));
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    String searchPath = environment.getOrDefault("PATH", System.getenv("PATH"));
    Files.createSymbolicLink(
        folder.resolve("epmd"), Programs.find("epmd", searchPath, folder).orElseThrow());

    Properties before = (Properties) System.getProperties().clone();
    try {
      System.setProperty("harrier.stack", "native");
      System.setProperty("harrier.rabbitmq.path", wrapper.toString());
      harrier = new Harrier(Path.of("target", "harrier-broken-probe-" + System.nanoTime()));
    } finally {
      System.setProperties(before);
    }
  }

  @AfterAll
  void stopTheStack() {
    harrier.close();
  }

  /** A tenth of the messages fail in the handler. */
  private static ScenarioBuilder someFail() {
    return ScenarioBuilder.from("never-acks");
  }

  private RunResult run(ScenarioBuilder scenario, String subject) {
    RunResult result = harrier.run(scenario, subject);
    assertThat(result.summary().notes())
        .as(result.describe())
        .anyMatch(note -> note.contains("came from the management API"));
    return result;
  }

  @Test
  void theReferencePasses() {
    RunAssert.assertThat(run(someFail(), "reference")).passed();
  }

  @Test
  void aLossIsProved() {
    RunResult result = run(someFail(), "ack-in-finally");

    RunAssert.assertThat(result).brokeExactly("lost");
    var messages = result.summary().messages();
    assertThat(messages.lost()).isPositive().isEqualTo(messages.confirmed() - messages.applied());
  }

  @Test
  void heldMessagesAreNotLost() {
    RunResult result = run(someFail(), "forgets-ack");

    RunAssert.assertThat(result).brokeExactly("remaining", "progress-within");
    assertThat(result.summary().messages().lost()).isZero();
  }

  @Test
  void staleCountsProveNoLoss() throws IOException {
    assertInconclusiveOnStaleCounts("ack-in-finally");
  }

  @Test
  void staleCountsDoNotJudgeHeldMessages() throws IOException {
    assertInconclusiveOnStaleCounts("forgets-ack");
  }

  /** The counts stay as they were when the load began. */
  private void assertInconclusiveOnStaleCounts(String subject) throws IOException {
    var touch = fault("run").with("command", List.of("touch", freeze.toString()));
    try {
      RunResult result = run(someFail().fault(touch), subject);

      RunAssert.assertThat(result).hasVerdict(Verdict.INCONCLUSIVE);
      assertThat(result.summary().doubts()).anyMatch(doubt -> doubt.contains("do not prove"));
      assertThat(result.summary().messages().lost()).isZero();
    } finally {
      Files.deleteIfExists(freeze);
    }
  }
}
