package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.suite.PlannedRuns;
import dev.harrier.reports.summary.ReportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnfinishedSuiteTest {
  @TempDir Path out;

  private String written(String file) throws IOException {
    Reports.writeSuite(out);
    return Files.readString(out.resolve(file));
  }

  @Test
  void noFileSaysPassUntilEveryPlannedRunHas() throws IOException {
    PlannedRuns.update(out, none -> List.of("a/", "b/"));
    assertThat(written("summary.md"))
        .startsWith("## Harrier: inconclusive")
        .contains("2 runs are unfinished.");

    Sample.run().named("a").writeTo(out.resolve("a"));
    assertThat(written("index.html"))
        .contains("Suite: inconclusive", "1 run is unfinished.", "has not started");
    assertThat(written("junit.xml")).contains("tests=\"2\"", "errors=\"1\"");
    assertThatThrownBy(() -> Reports.compare(List.of(out, out), Thresholds.defaults(), out))
        .hasMessageStartingWith(out.resolve("b") + " was planned");

    Files.createFile(Files.createDirectory(out.resolve("b")).resolve("ledger.bin"));
    assertThat(written("summary.md"))
        .contains("1 run is unfinished.", "still running, or was killed");

    Sample.run().named("b").writeTo(out.resolve("b"));
    PlannedRuns.update(out, planned -> planned);
    assertThat(written("summary.md")).startsWith("## Harrier: pass");
    assertThat(out.resolve(PlannedRuns.FILE_NAME)).doesNotExist();
  }

  @Test
  void aFolderOfSuitesShowsWhatEachStillWaitsFor() throws IOException {
    Sample.run().writeTo(out.resolve("shard/a"));
    PlannedRuns.update(out.resolve("shard"), none -> List.of("b/"));

    assertThat(written("summary.md")).contains("inconclusive", "shard/b/ was planned");
  }

  @Test
  void aPlanThatCannotBeReadIsRefusedBeforeARun() throws IOException {
    Files.writeString(out.resolve(PlannedRuns.FILE_NAME), "{\"format\": 2, \"runs\": []}");

    assertThatThrownBy(() -> Reports.checkSuiteFolder(out))
        .isInstanceOf(ReportException.class)
        .hasMessageContaining("Use a newer Harrier");
  }
}
