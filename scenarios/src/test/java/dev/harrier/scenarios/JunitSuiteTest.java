package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.reports.Reports;
import dev.harrier.reports.suite.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

class JunitSuiteTest {
  @Test
  void dynamicTestsAreUnfinishedUntilTheyHaveRunOrAreNoLongerNeeded(@TempDir Path out) {
    Properties usual = (Properties) System.getProperties().clone();
    List.of("scenario", "tag", "subject", "baseline", "shard").forEach(System::clearProperty);
    System.setProperty("repeat", "3");
    try (Harrier harrier = new Harrier(out)) {
      List<DynamicTest> tests =
          harrier.tests("ack-first", "baseline", "mass-presence-expiry").toList();
      assertThat(out.resolve("summary.md"))
          .content()
          .contains("inconclusive", "6 runs are unfinished");

      // This scenario does not apply to the subject, so it needs no broker and no repeats.
      DynamicTest skipped =
          tests.stream()
              .filter(test -> test.getDisplayName().startsWith("mass"))
              .findAny()
              .orElseThrow();
      assertThatThrownBy(skipped.getExecutable()::execute).isInstanceOf(TestAbortedException.class);

      assertThat(out.resolve("summary.md"))
          .content()
          .contains("3 runs are unfinished", "1 did not apply", "baseline.3/ was planned");
    } finally {
      System.setProperties(usual);
    }
  }

  @Test
  void shardsOfABuildMergeThoughRepeatsWereWithdrawnAndEachMadeARunOfItsOwn(@TempDir Path out) {
    Properties usual = (Properties) System.getProperties().clone();
    List.of("scenario", "tag", "subject", "baseline").forEach(System::clearProperty);
    System.setProperty("repeat", "4");
    try {
      for (int index = 1; index <= 2; index++) {
        System.setProperty("shard", index + "/2");
        try (Harrier harrier = new Harrier(out.resolve("shards/" + index))) {
          assertThat(harrier.tests("ack-first", "mass-presence-expiry"))
              .singleElement()
              .satisfies(
                  test ->
                      assertThatThrownBy(test.getExecutable()::execute)
                          .isInstanceOf(TestAbortedException.class));
          harrier.run("mass-presence-expiry", "ack-first");
        }
      }
      System.setProperty("baseline", "earlier");
      assertThatThrownBy(() -> new Harrier(out)).hasMessageContaining("Leave out -Dbaseline");
    } finally {
      System.setProperties(usual);
    }

    Suite merged = Reports.merge(List.of(out.resolve("shards")), out.resolve("merged"));

    assertThat(merged.tally()).isEqualTo("Of 1 scenario, 1 did not apply. Merged from 2 shards.");
    assertThat(merged.scenarios().get(0).runs())
        .extracting(run -> run.folder().replace("mass-presence-expiry", "it"))
        .containsExactly("it/", "it.2/", "it.5.shard-1/", "it.5.shard-2/");
  }
}
