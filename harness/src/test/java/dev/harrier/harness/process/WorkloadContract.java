package dev.harrier.harness.process;

import static dev.harrier.harness.process.ChildTest.pidsPrintedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.harrier.harness.process.Workload.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link Workload} must do. */
public abstract class WorkloadContract {
  /** Each workload is told that its program has this password built in. */
  protected static final String BUILT_IN_PASSWORD = "opensesame";

  protected static final Duration SOON = Duration.ofSeconds(10);

  @TempDir protected Path folder;

  protected abstract Workload workload(List<String> command, Map<String, String> environment);

  protected Workload shell(String script) {
    return workload(List.of("sh", "-c", script), Map.of("API_TOKEN", "hunter22"));
  }

  protected Execution start(Workload workload) throws IOException {
    return workload.start(folder.resolve("log"), List.of());
  }

  @Test
  void eachStartIsNewAndTellsItsExitCode() throws Exception {
    Workload workload = shell("echo started; exit 7");
    for (String log : List.of("first", "second")) {
      Execution execution = workload.start(folder.resolve(log), List.of());
      try (execution) {
        assertThat(execution.onExit().get(10, TimeUnit.SECONDS)).isEqualTo(7);
        assertThat(execution.exitCode()).hasValue(7);
        assertThat(execution.isAlive()).isFalse();
      }
      assertThat(execution.log()).isEqualTo(folder.resolve(log)).hasContent("started");
    }
  }

  @Test
  void aKillSentAtOnceLands() throws Exception {
    try (Execution execution = start(workload(List.of("sleep", "60"), Map.of()))) {
      assertThat(execution.signalAll(Signal.KILL)).isTrue();

      assertThat(execution.onExit().get(10, TimeUnit.SECONDS)).isEqualTo(137);
      assertThat(execution.signal(Signal.KILL)).isFalse();
      assertThat(execution.findDescendants()).isFalse();
    }
  }

  @Test
  void signalReachesTheMainProcessAndSignalAllEvenADescendantInItsOwnSession() throws Exception {
    assumeTrue(Programs.find("setsid").isPresent(), "needs Linux");
    String listen =
        "trap \"echo $0 HUP\" HUP; trap \"echo $0 TERM\" TERM; echo $$;"
            + " while :; do sleep 0.02; done 2>/dev/null";
    String script = "sh -c '%1$s' child & setsid sh -c '%1$s' daemon & exec sh -c '%1$s' main";
    try (Execution execution = start(shell(script.formatted(listen)))) {
      pidsPrintedBy(execution, 3);
      assertThat(execution.findDescendants()).isTrue();

      execution.signal(Signal.HUP);
      execution.signalAll(Signal.TERM);

      await()
          .untilAsserted(
              () ->
                  assertThat(execution.tail(20).lines().skip(3))
                      .containsExactlyInAnyOrder(
                          "main HUP", "main TERM", "child TERM", "daemon TERM"));
    }
  }

  @Test
  void aStoppedWorkloadActsOnlyOnceContinued() throws Exception {
    try (Execution execution =
        start(shell("trap 'exit 3' TERM; echo $$; while :; do sleep 0.02; done"))) {
      pidsPrintedBy(execution, 1);
      execution.signalAll(Signal.STOP);
      execution.signal(Signal.TERM);
      assertThat(execution.awaitExit(Duration.ofMillis(200))).isFalse();
      assertThat(execution.exitCode()).isEmpty();

      execution.signalAll(Signal.CONT);

      assertThat(execution.onExit().get(10, TimeUnit.SECONDS)).isEqualTo(3);
    }
  }

  @Test
  void halfALineOnOneStreamIsNotCutByTheOther() throws Exception {
    Execution execution = runWithCopies("printf 'ship'; echo warning >&2; echo ped");

    assertThat(folder.resolve("out")).hasContent("shipped");
    assertThat(folder.resolve("err")).hasContent("warning");
    assertThat(execution.tail(5).lines()).containsExactlyInAnyOrder("shipped", "warning");
    assertThat(execution.log()).content().contains("ship", "ped", "warning");
  }

  @Test
  void secretsAreHiddenInTheLogAndTheTailAndKeptInTheVerbatimCopy() throws Exception {
    Execution execution = runWithCopies("echo using $API_TOKEN; printf hun");

    assertThat(execution.log()).hasContent("using ***\nhun");
    assertThat(execution.tail(2)).isEqualTo("using ***\nhun");
    assertThat(folder.resolve("out")).hasContent("using hunter22\nhun");
    assertThat(execution.logCutBecause()).isEmpty();
  }

  @Test
  void aBuiltInPasswordIsHiddenToo() throws Exception {
    assertThat(runWithCopies("echo logging in with " + BUILT_IN_PASSWORD).log())
        .hasContent("logging in with ***");
  }

  private Execution runWithCopies(String script) throws Exception {
    List<Path> copies = List.of(folder.resolve("out"), folder.resolve("err"));
    try (Execution execution = shell(script).start(folder.resolve("log"), copies)) {
      assertThat(execution.awaitExit(SOON)).isTrue();
      return execution;
    }
  }
}
