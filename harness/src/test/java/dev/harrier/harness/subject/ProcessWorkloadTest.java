package dev.harrier.harness.subject;

import static dev.harrier.harness.process.ChildTest.pidsPrintedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.harrier.harness.process.ChildTest;
import dev.harrier.harness.process.Programs;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.process.Workload;
import dev.harrier.harness.process.Workload.Execution;
import dev.harrier.harness.process.WorkloadContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessWorkloadTest extends WorkloadContract {
  @Override
  protected Workload workload(List<String> command, Map<String, String> environment) {
    return new ProcessWorkload(
        new Invocation(command, folder, environment, List.of(BUILT_IN_PASSWORD)));
  }

  @ParameterizedTest
  @CsvSource({"TERM, 143", "INT, 130", "HUP, 129"})
  void aSignalSentAtOnceLands(Signal signal, int exitCode) throws Exception {
    try (Execution execution = start(workload(List.of("sleep", "60"), Map.of()))) {
      assertThat(execution.signalAll(signal)).isTrue();

      assertThat(execution.awaitExit(SOON)).isTrue();
      assertThat(execution.exitCode()).hasValue(exitCode);
      assertThat(execution.signal(signal)).isFalse();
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
      await().until(() -> descendants.stream().allMatch(ChildTest::runs));

      execution.signalAll(Signal.TERM);
      await().until(() -> !execution.findDescendants());
      assertThat(descendants).noneMatch(ChildTest::runs);
    }
  }

  @Test
  void closingEndsOrphansThatLeftTheSessionEvenOnAnInterruptedThread() throws Exception {
    assumeTrue(Programs.find("setsid").isPresent(), "needs Linux");
    Execution execution =
        start(shell("trap '' TERM; sleep 60 & echo $!; setsid sleep 60 & echo $!"));
    List<Long> orphans = pidsPrintedBy(execution, 2);
    assertThat(execution.awaitExit(SOON)).isTrue();
    assertThat(orphans).allMatch(ChildTest::runs);

    Thread.currentThread().interrupt();
    execution.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(orphans).noneMatch(ChildTest::runs);
  }
}
