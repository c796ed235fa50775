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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every {@link Workload} must do. */
public abstract class WorkloadContract {
  private static final Duration SOON = Duration.ofSeconds(10);

  @TempDir protected Path folder;

  protected abstract Workload workload(List<String> command, Map<String, String> environment);

  /** Whether a process still runs, by the number that the workload knows it by. */
  protected boolean runs(long pid) {
    return ChildTest.runs(pid);
  }

  private Workload shell(String script) {
    return workload(List.of("sh", "-c", script), Map.of("API_TOKEN", "hunter22"));
  }

  private Execution start(Workload workload) throws IOException {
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

  @ParameterizedTest
  @CsvSource({"TERM, 143", "INT, 130", "HUP, 129", "KILL, 137"})
  void aSignalSentAtOnceLands(Signal signal, int exitCode) throws Exception {
    try (Execution execution = start(workload(List.of("sleep", "60"), Map.of()))) {
      assertThat(execution.signalAll(signal)).isTrue();

      assertThat(execution.awaitExit(SOON)).isTrue();
      assertThat(execution.exitCode()).hasValue(exitCode);
      assertThat(execution.signal(signal)).isFalse();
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
  void onlySignalAllReachesDescendantsEvenOneInItsOwnSession() throws Exception {
    assumeTrue(Programs.find("setsid").isPresent(), "needs Linux");
    String sleeper = "sh -c 'echo $$; exec sleep 60' & ";
    try (Execution execution = start(shell(sleeper + "setsid " + sleeper + "wait"))) {
      List<Long> descendants = pidsPrintedBy(execution, 2);

      execution.signal(Signal.TERM);
      assertThat(execution.awaitExit(SOON)).isTrue();
      assertThat(execution.findDescendants()).isTrue();
      await().until(() -> descendants.stream().allMatch(this::runs));

      execution.signalAll(Signal.TERM);
      await().until(() -> !execution.findDescendants());
      assertThat(descendants).noneMatch(this::runs);
    }
  }

  @Test
  void closingEndsOrphansThatLeftTheSessionEvenOnAnInterruptedThread() throws Exception {
    assumeTrue(Programs.find("setsid").isPresent(), "needs Linux");
    Execution execution =
        start(shell("trap '' TERM; sleep 60 & echo $!; setsid sleep 60 & echo $!"));
    List<Long> orphans = pidsPrintedBy(execution, 2);
    assertThat(execution.awaitExit(SOON)).isTrue();
    assertThat(orphans).allMatch(this::runs);

    Thread.currentThread().interrupt();
    execution.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(orphans).noneMatch(this::runs);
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

  private Execution runWithCopies(String script) throws Exception {
    List<Path> copies = List.of(folder.resolve("out"), folder.resolve("err"));
    try (Execution execution = shell(script).start(folder.resolve("log"), copies)) {
      assertThat(execution.awaitExit(SOON)).isTrue();
      return execution;
    }
  }
}
