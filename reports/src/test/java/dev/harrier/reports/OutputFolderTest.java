package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.summary.ReportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The output folder is the user's, and may hold anything. */
class OutputFolderTest {
  private static final String MINE = "<!DOCTYPE html><title>My notes on Harrier</title>";

  @TempDir Path out;
  @TempDir Path run;

  @BeforeEach
  void writeARun() {
    Sample.run().withText(Sample.MARKUP).writeTo(run);
  }

  private void compare(int releases) {
    Reports.compare(Collections.nCopies(releases, run), Thresholds.defaults(), out);
  }

  @ParameterizedTest
  @ValueSource(strings = {"index.html", "junit.xml", "summary.md"})
  void aSuiteIsRefusedWhereItWouldOverwriteAUsersFile(String name) throws IOException {
    Path mine = Files.writeString(out.resolve(name), MINE);
    Path drop = Sample.run().writeTo(out.resolve("drop"));

    assertThatThrownBy(() -> Reports.checkSuiteFolder(out))
        .isInstanceOf(ReportException.class)
        .hasMessageContaining(mine + " is not Harrier's");
    assertThatThrownBy(() -> Reports.writeSuite(out)).hasMessageContaining(mine + " is not");
    assertThat(mine).hasContent(MINE);
    assertThat(out.toFile().listFiles()).containsOnly(mine.toFile(), drop.toFile());
    assertThat(Reports.holdsSuite(out)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"comparison.html", "comparison.md", "comparison.json", "trend.html"})
  void soIsAComparison(String name) throws IOException {
    Path mine = Files.writeString(out.resolve(name), MINE);

    assertThatThrownBy(() -> compare(3)).hasMessageContaining(mine + " is not Harrier's");
    assertThat(mine).hasContent(MINE);
    assertThat(out.toFile().list()).containsOnly(name);
  }

  @Test
  void harrierRenewsItsOwnFilesAndLeavesTheRest() throws IOException {
    Path mine = Files.writeString(out.resolve(".index.html.part"), MINE);
    Reports.checkSuiteFolder(out.resolve("absent"));
    Reports.checkSuiteFolder(out);
    for (String name : List.of("one", "two")) {
      Sample.run().named(name).writeTo(out.resolve(name));
      Reports.writeSuite(out);
      compare(3);
      Reports.checkSuiteFolder(out);
    }

    assertThat(Files.readString(out.resolve("summary.md"))).contains("Of 2 scenarios");
    assertThat(Reports.holdsSuite(out)).isTrue();
    assertThat(mine).hasContent(MINE);
  }

  @Test
  void aTrendIsInTheWayOnlyOfAnother() throws IOException {
    Path mine = Files.writeString(out.resolve("trend.html"), MINE);

    compare(2);

    assertThat(mine).hasContent(MINE);
  }

  @Test
  void aLinkIsTheUsersEvenIfItLeadsNowhere() throws IOException {
    Files.createSymbolicLink(out.resolve("index.html"), out.resolve("absent"));

    assertThatThrownBy(() -> Reports.checkSuiteFolder(out)).hasMessageContaining("not Harrier's");
  }

  @Test
  void whatWouldSpoilTheIndexIsRefusedBeforeTheRun() throws IOException {
    Path mine =
        Files.writeString(Files.createDirectory(out.resolve("cov")).resolve("summary.json"), "{}");

    assertThatThrownBy(() -> Reports.checkSuiteFolder(out))
        .hasMessageContaining(mine + " is not a Harrier summary");
    assertThatThrownBy(() -> Reports.checkSuiteFolder(mine)).hasMessageContaining("is a file");
  }

  @Test
  void aComparisonOfTwoRemovesAnEarlierTrend() {
    compare(3);
    assertThat(out.resolve("trend.html")).exists();

    compare(2);

    assertThat(out.resolve("trend.html")).doesNotExist();
  }
}
