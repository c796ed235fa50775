package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.junit.Harrier;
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
    List.of("scenario", "tag", "subject", "baseline").forEach(System::clearProperty);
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
}
