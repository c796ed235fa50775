package dev.harrier.harness.container;

import static dev.harrier.harness.process.ChildTest.pidsPrintedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.harrier.harness.container.ContainerWorkload.Volume;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.process.Workload.Execution;
import dev.harrier.harness.process.WorkloadContract;
import java.io.File;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.testcontainers.DockerClientFactory;

@EnabledIfEnvironmentVariable(named = "HARRIER_BUSYBOX_IMAGE", matches = "harrier-local/.*")
class DockerWorkloadIT extends WorkloadContract {
  static final String IMAGE = System.getenv("HARRIER_BUSYBOX_IMAGE");

  @Override
  protected Workload workload(List<String> command, Map<String, String> environment) {
    return container(command, environment, false, new Volume(folder, "/shared", false));
  }

  static Workload container(
      List<String> command, Map<String, String> environment, boolean init, Volume... volumes) {
    return new ContainerWorkload(
        IMAGE,
        null,
        command,
        environment,
        List.of(BUILT_IN_PASSWORD),
        init,
        null,
        null,
        List.of(volumes),
        Map.of());
  }

  @Test
  void processOneIgnoresAStopSignalThatItDoesNotHandleUnlessThereIsAnInit() throws Exception {
    List<String> sleeper = List.of("sh", "-c", "echo $$; exec sleep 60");
    try (Execution bare = start(container(sleeper, Map.of(), false));
        Execution withInit = start(container(sleeper, Map.of(), true))) {
      assertThat(pidsPrintedBy(bare, 1)).containsExactly(1L);
      pidsPrintedBy(withInit, 1);

      bare.signal(Signal.TERM);
      withInit.signal(Signal.TERM);

      assertThat(withInit.onExit().get(10, TimeUnit.SECONDS)).isEqualTo(143);
      assertThat(bare.awaitExit(Duration.ofMillis(300))).isFalse();
    }
  }

  /** Each writer has a process group of its own, and appends as fast as it can. */
  @Test
  void nothingIsWrittenOnceAFreezeOrAKillHasReturned() throws Exception {
    String write = "echo $$; while :; do echo >>/shared/lines; done";
    File lines = folder.resolve("lines").toFile();
    List<Long> micros = new ArrayList<>();
    try (Execution execution = start(shell("setsid sh -c '" + write + "' & " + write))) {
      pidsPrintedBy(execution, 2);
      execution.findDescendants();
      for (int round = 0; round <= 50; round++) {
        long before = lines.length();
        execution.signalAll(Signal.CONT);
        await().pollInterval(Duration.ofMillis(1)).until(() -> lines.length() > before);

        long start = System.nanoTime();
        execution.signalAll(round < 50 ? Signal.STOP : Signal.KILL);
        micros.add((System.nanoTime() - start) / 1000);

        // A write that had begun may still end.
        long frozen = lines.length();
        Thread.sleep(10);
        assertThat(lines.length() - frozen).isLessThanOrEqualTo(2);
      }
    }
    micros.sort(null);
    assertThat(micros.get(25)).as("median microseconds, of %s", micros).isLessThan(5_000);
  }

  @Test
  void closingKillsAFrozenContainerEvenOnAnInterruptedThreadAndTheEngineRemovesIt()
      throws Exception {
    Execution execution = start(shell("echo $$; sleep 60"));
    pidsPrintedBy(execution, 1);
    execution.signalAll(Signal.STOP);

    Thread.currentThread().interrupt();
    execution.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(execution.exitCode()).hasValue(137);
    await().until(() -> DockerEngineIT.subjects().isEmpty());
  }

  @Test
  void theLossOfTheSignallerIsToldAndTheNextStartGetsANewOne() throws Exception {
    Execution first = start(shell("sleep 60"));
    DockerEngineIT.all().stream()
        .filter(each -> each.getCommand().contains("signaller"))
        .forEach(
            each ->
                DockerClientFactory.lazyClient()
                    .removeContainerCmd(each.getId())
                    .withForce(true)
                    .exec());

    first.close();
    Execution second = start(shell("sleep 60"));
    second.close();

    assertThat(first.lostBecause()).isPresent();
    assertThat(first.onExit().get(10, TimeUnit.SECONDS)).isEqualTo(137);
    assertThat(second.lostBecause()).isEmpty();
    assertThat(second.exitCode()).hasValue(137);
  }

  @Test
  void aFloodOfOutputJustBeforeTheExitArrivesWhole() throws Exception {
    Execution execution = start(shell("seq 200000"));
    try (execution) {
      assertThat(execution.awaitExit(SOON)).isTrue();
    }

    assertThat(Files.readAllLines(execution.log())).hasSize(200_000).endsWith("200000");
  }

  @Test
  void aMissingProgramOrVolumeIsRefusedInTheEnginesWordsAndLeavesNothing() {
    Volume missing = new Volume(folder.resolve("absent"), "/data", false);

    assertThatThrownBy(() -> start(workload(List.of("no-such-program"), Map.of())))
        .isInstanceOf(Workload.Refused.class)
        .hasMessageContainingAll("no-such-program", "not found")
        .hasMessageNotContaining("Status 400");
    assertThatThrownBy(() -> start(container(List.of("true"), Map.of(), false, missing)))
        .isInstanceOf(Workload.Refused.class)
        .hasMessageContaining("absent");
    await().until(() -> DockerEngineIT.subjects().isEmpty());
  }
}
