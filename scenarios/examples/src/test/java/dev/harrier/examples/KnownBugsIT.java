package dev.harrier.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.junit.RunAssert;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.harness.stack.install.SetupCommand;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Installs the releases of {@code known-bugs/cases.yaml}, and runs each bug's service on the bad
 * one and on the fixed one. Only {@code mvn -Pknown-bugs} runs it. {@code -Dbugs=celery-drain}
 * picks some, and with {@code -Drepeat=3} each side must get its result three times.
 */
@ExtendWith(HarrierExtension.class)
class KnownBugsIT {
  /**
   * A row of the file. The last three keys are about the bad release.
   *
   * @param subject the subject files, from {@code known-bugs} and without {@code -RELEASE.yaml}
   * @param scenario a built-in scenario or a file
   * @param set overrides of the scenario's keys
   * @param breaks the expectations that the run must break
   * @param mayBreak the only others that it may break
   * @param logs text in the log of the service or of the broker, which shows why the run failed
   */
  record Bug(
      String subject,
      String bad,
      String fixed,
      String scenario,
      @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Object> set,
      List<String> breaks,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> mayBreak,
      @Nullable String logs) {

    Path subjectFile(String release) {
      return Path.of("known-bugs", subject + "-" + release + ".yaml").toAbsolutePath();
    }
  }

  @TestFactory
  Stream<DynamicTest> theBadReleaseFailsAndTheFixedOnePasses(Harrier harrier) throws IOException {
    Map<String, Bug> bugs = chosenBugs();
    int repeats = Integer.parseInt(System.getProperty("repeat", "1"));
    assertThat(repeats).as("repeat").isPositive();
    bugs.values().stream()
        .map(bug -> bug.subjectFile(bug.bad()).getParent())
        .distinct()
        .forEach(folder -> new SetupCommand(folder, Map.of()).run("sh", "build"));

    List<DynamicTest> tests = new ArrayList<>();
    for (int round = 1; round <= repeats; round++) {
      String run = ", run " + round;
      bugs.forEach(
          (name, bug) -> {
            tests.add(dynamicTest(name + " fails" + run, () -> fails(harrier, name, bug)));
            tests.add(dynamicTest(name + " passes" + run, () -> passes(harrier, name, bug)));
          });
    }
    return tests.stream();
  }

  private static Map<String, Bug> chosenBugs() throws IOException {
    Map<String, Bug> bugs = new LinkedHashMap<>(CaseFile.read("known-bugs/cases.yaml", Bug.class));
    String chosen = System.getProperty("bugs", "");
    if (!chosen.isBlank()) {
      List<String> names = List.of(chosen.split(","));
      assertThat(names).isSubsetOf(bugs.keySet());
      bugs.keySet().retainAll(names);
    }
    return bugs;
  }

  private static void fails(Harrier harrier, String name, Bug bug) throws IOException {
    RunResult result = run(harrier, name, bug, bug.bad(), Verdict.FAIL);

    assertThat(result.broken())
        .as("broken in " + name)
        .filteredOn(key -> !bug.mayBreak().contains(key))
        .containsExactlyInAnyOrderElementsOf(bug.breaks());
    if (bug.logs() != null) {
      assertThat(logsOf(result)).as("the logs of " + name).contains(bug.logs());
    }
  }

  private static void passes(Harrier harrier, String name, Bug bug) throws IOException {
    assertThat(Files.readString(bug.subjectFile(bug.fixed())))
        .as("the subject files of %s, which may differ only in the release", name)
        .isEqualTo(Files.readString(bug.subjectFile(bug.bad())).replace(bug.bad(), bug.fixed()));

    run(harrier, name, bug, bug.fixed(), Verdict.PASS);
  }

  /** Holds the verdict to the given one, and the counts to the service's own journal. */
  private static RunResult run(
      Harrier harrier, String name, Bug bug, String release, Verdict verdict) throws IOException {
    String runName = name + "-" + release;
    ScenarioBuilder scenario = ScenarioBuilder.from(bug.scenario()).set("name", runName);
    bug.set().forEach(scenario::set);
    EffectRecord.Reader journal = EffectRecord.JOURNAL.begin();
    RunResult result = harrier.run(scenario, bug.subjectFile(release).toString());

    journal.after(result).orElseThrow().assertAgreesWith(runName, result.summary().messages());
    RunAssert.assertThat(result).hasVerdict(verdict);
    assertThat(result.summary().doubts()).as("doubts in " + runName).isEmpty();
    return result;
  }

  private static String logsOf(RunResult result) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.list(result.folder().resolve("logs"))) {
      for (Path file : files.toList()) {
        text.append(Files.readString(file, ISO_8859_1));
      }
    }
    return text.toString();
  }
}
