package dev.harrier.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs the cases of {@code ordinary/cases.yaml}, and holds Harrier's counts to each service's own
 * journal. {@code -Dordinary=celery,outbox} chooses some of them.
 */
@ExtendWith(HarrierExtension.class)
class OrdinaryServicesIT {
  private final Path journal = Journal.file();
  private final String chosen = System.getProperty("ordinary", "");

  @TestFactory
  Stream<DynamicTest> eachServiceGetsItsRightResult(Harrier harrier) throws IOException {
    return tests(harrier, false);
  }

  @TestFactory
  @Tag("slow")
  Stream<DynamicTest> eachSlowCaseGetsItsRightResult(Harrier harrier) throws IOException {
    return chosen.isBlank() ? tests(harrier, true) : Stream.empty();
  }

  private Stream<DynamicTest> tests(Harrier harrier, boolean slow) throws IOException {
    Map<String, Case> cases = Case.all();
    List<String> names =
        chosen.isBlank()
            ? cases.keySet().stream().filter(name -> cases.get(name).quick() != slow).toList()
            : List.of(chosen.split(","));
    assertThat(names).isSubsetOf(cases.keySet());
    return names.stream()
        .map(name -> dynamicTest(name, () -> test(harrier, name, cases.get(name))));
  }

  private void test(Harrier harrier, String name, Case row) throws IOException {
    if (row.refused() != null) {
      assertThatThrownBy(() -> harrier.run(row.scenarioNamed(name), row.subjectFile()))
          .isInstanceOf(InputException.class)
          .hasMessageContaining(row.refused());
      return;
    }
    if (row.needsBroker() != null) {
      requireBroker(harrier, Version.parse(row.needsBroker()));
    }
    Files.writeString(journal, "");
    RunResult result = harrier.run(row.scenarioNamed(name), row.subjectFile());
    Path kept = Files.move(journal, result.folder().resolve("journal.txt"));

    RunAssert.assertThat(result).hasVerdict(row.rightVerdict());
    if (row.rightVerdict() != Verdict.INCONCLUSIVE) {
      assertThat(result.broken()).as(name).containsExactlyInAnyOrderElementsOf(row.breaks());
      assertThat(result.summary().doubts()).as(name).isEmpty();
      Journal.read(kept).assertAgreesWith(name, result.summary().messages());
      JournalDetails.read(kept).assertAgreesWith(name, result.summary().messages());
    }
    assertThat(result.summary().reason()).as(name).contains(row.says());
    assertThat(result.summary().findings().stream().map(Finding::key))
        .as("the findings of " + name)
        .containsAll(row.hasFindings())
        .noneMatch(row.lacksFindings()::contains);
  }

  /** An older broker skips the case, or fails it if it was chosen by name. */
  private void requireBroker(Harrier harrier, Version needed) {
    Version found = brokerVersion(harrier);
    if (chosen.isBlank()) {
      assumeTrue(found.compareTo(needed) >= 0, "needs RabbitMQ " + needed);
    }
    assertThat(found).as("RabbitMQ's version").isGreaterThanOrEqualTo(needed);
  }

  /** Only a run's summary tells which broker the shared stack has. */
  private static Version brokerVersion(Harrier harrier) {
    ScenarioBuilder brief =
        ScenarioBuilder.named("broker-version").consumers(1).load(10, Duration.ofMillis(100));
    return Version.parse(
        harrier.run(brief, "ordinary/python/redeclare.yaml").summary().stack().rabbitmq());
  }
}
