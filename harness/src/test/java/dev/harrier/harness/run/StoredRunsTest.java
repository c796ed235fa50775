package dev.harrier.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.input.Source;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.scenario.Scenario;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Run folders as each format wrote them. They must open in every later release. */
class StoredRunsTest {
  @ParameterizedTest
  @CsvSource({
    "crash-before-ack, 3 messages were applied more than once.",
    "mass-presence-expiry, the fleet was not listed again within 5 s.",
    "rolling-restart, 60 messages were applied more than once."
  })
  void formatOneIsJudgedAsItWas(String name, String reason, @TempDir Path copy) throws IOException {
    Path stored = Path.of("src/test/resources/format-1", name);
    Files.copy(stored.resolve(Ledger.FILE_NAME), copy.resolve(Ledger.FILE_NAME));

    RunResult result = new RunFolder(copy).judge();

    assertThat(result.summary().reason()).isEqualTo(reason);
    assertThat(result.summary().doubts()).isEmpty();
    assertThat(result.summary().faults())
        .isNotEmpty()
        .allMatch(fault -> fault.resumedMillis() != null);
    assertThat(Scenario.read(Source.of(stored.resolve(RunFolder.SCENARIO)), List.of()).name())
        .isEqualTo(name);
  }

  @Test
  void formatTwoIsJudgedAsItWas(@TempDir Path copy) throws IOException {
    Path stored = Path.of("src/test/resources/format-2/every-step");
    Files.copy(stored.resolve(Ledger.FILE_NAME), copy.resolve(Ledger.FILE_NAME));

    Summary again = new RunFolder(copy).judge().summary();

    assertThat(again.reason()).isEqualTo("3 of 6 cases repeated an effect.");
    assertThat(again)
        .usingRecursiveComparison()
        .comparingOnlyFields("verdict", "messages", "checks", "causes", "stories", "steps.gaps")
        .isEqualTo(SummaryJson.read(stored.resolve(SummaryJson.FILE_NAME)));
  }

  @Test
  void aCutOffRunAccusesNobodyOfLoss(@TempDir Path copy) throws IOException {
    byte[] whole =
        Files.readAllBytes(
            Path.of("src/test/resources/format-1/rolling-restart", Ledger.FILE_NAME));
    Files.write(copy.resolve(Ledger.FILE_NAME), Arrays.copyOf(whole, whole.length / 2));

    assertThat(new RunFolder(copy).judge().describe())
        .startsWith("INCONCLUSIVE")
        .containsPattern("confirmed: [1-9][\\d,]* of unknown fate")
        .doesNotContain(" lost", "0 applied", "0 duplicated");
  }

  @Test
  void idsKeepTheirSpelling() {
    RunFolder run = new RunFolder(Path.of("src/test/resources/format-1/crash-before-ack"));

    assertThat(run.explain("m30-24ff78e5").orElseThrow().problem())
        .isEqualTo("applied more than once");
    assertThat(run.explain("29").orElseThrow().problem()).isEqualTo("nothing wrong");
    assertThat(run.explain("m30-00000000")).isEmpty();
  }
}
