package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.reports.compare.Gate;
import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.SummaryJson;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class ReportsTest {
  @TempDir Path dir;

  private ComparisonResult compare(Path... releases) {
    return Reports.compare(List.of(releases), Thresholds.defaults(), dir.resolve("out"));
  }

  private String junit(String expression) throws Exception {
    return XPathFactory.newInstance()
        .newXPath()
        .evaluate(expression, new InputSource(dir.resolve("junit.xml").toUri().toString()));
  }

  @Test
  void aReportStaysSmallEvenForAnHourWithManyFaultsAndInstances() throws IOException {
    Sample soak = Sample.run().drawn(3_600_000, 400);
    IntStream.range(0, 60).forEach(minute -> soak.fault(minute * 60_000L, 3000L));

    assertThat(Files.size(soak.writeTo(dir).resolve("report.html"))).isLessThan(1_000_000);
  }

  @Test
  void aSuitePutsFailuresFirstAndNeverPassesAnInconclusiveRun() throws Exception {
    Sample.run().named("a").writeTo(dir.resolve("a"));
    Sample.run().named("b").verdict(Verdict.NOT_APPLICABLE).writeTo(dir.resolve("b"));
    Sample.run().named("c").verdict(Verdict.INCONCLUSIVE).writeTo(dir.resolve("c"));
    Sample.run().named("d").writeTo(dir.resolve("d #é/1"));
    Sample.run().named("d").verdict(Verdict.FAIL).writeTo(dir.resolve("d #é/2"));

    assertThat(Reports.writeSuite(dir))
        .content(StandardCharsets.UTF_8)
        .containsSubsequence(
            "./d%20%23%C3%A9/2/report.html",
            "./c/report.html", "./a/report.html", "./b/report.html");
    assertThat(junit("concat(/*/@tests, /*/@failures, /*/@errors, /*/@skipped)")).isEqualTo("5111");
    assertThat(junit("//testcase[failure]/@name")).isEqualTo("d [2]");
    assertThat(junit("//failure")).contains("lost: expected 0, measured 7", "harrier run drop");
    assertThat(junit("//failure"))
        .startsWith("Cause: Acked too early. This holds for all 7.\nRemedy: Ack after");
    assertThat(junit("//testcase[error]/@name")).isEqualTo("c");
    assertThat(dir.resolve("summary.md"))
        .content(StandardCharsets.UTF_8)
        .contains(
            "Of 4 scenarios, 1 failed, 1 was inconclusive, 1 passed and 1 did not apply.",
            "In 1 of 2 runs: 7 confirmed messages were lost.");
  }

  @Test
  void aRunThatLeftNoSummaryDoesNotPassUnseen() throws Exception {
    Path finished = Sample.run().writeTo(dir.resolve("drop/1"));
    Files.createFile(finished.resolve("ledger.bin"));
    Files.createFile(Files.createDirectory(dir.resolve("drop/2")).resolve("ledger.bin"));

    assertThat(Reports.writeSuite(dir))
        .content(StandardCharsets.UTF_8)
        .contains("Suite: inconclusive");
    assertThat(junit("//testcase[error]/@name")).isEqualTo("drop/2/");
    assertThatThrownBy(() -> compare(finished, dir))
        .hasMessageContaining("has a ledger but no summary");
  }

  @Test
  void everyReportSaysThatUnreadFatesAreUnknown() throws Exception {
    Path run = Sample.run().cutOff(2_796).writeTo(dir.resolve("drop"));
    String sentence = "Harrier cannot tell what became of 2,796 confirmed messages.";

    Path index = Reports.writeSuite(dir);
    ComparisonResult comparison = compare(run, run);

    assertThat(Files.readString(run.resolve("report.html")))
        .contains(
            "<dt>lost</dt><dd>unknown</dd>",
            "<dt>fate unknown</dt><dd>2,796</dd>",
            "<dt>duplicated</dt><dd>unknown</dd>")
        .doesNotContain("0 unknown", "0 messages never finished");
    assertThat(Files.readString(index)).contains("data-label=\"Lost\">unknown<");
    assertThat(Files.readString(dir.resolve("summary.md")))
        .contains("| 6,000 | unknown |", sentence);
    assertThat(junit("//error")).contains(sentence);
    assertThat(comparison.text()).contains(sentence);
    assertThat(Files.readString(comparison.page())).contains(">unknown</td>", ">2,796</td>");
  }

  @Test
  void aCountShowsOnlyWhereItWasTaken() throws Exception {
    Path plain = Sample.run().writeTo(dir.resolve("plain"));
    Path ordered = Sample.run().reordered(12).writeTo(dir.resolve("ordered"));

    assertThat(Files.readString(plain.resolve("report.html"))).doesNotContain("<dt>reordered");
    assertThat(Files.readString(ordered.resolve("report.html")))
        .contains("<dt>reordered</dt><dd>12</dd>")
        .doesNotContain("<dt>wrong");
    assertThat(Files.readString(compare(plain, ordered).page()))
        .containsSubsequence(">reordered</th>", ">–</td>", "alarm\">12</td>")
        .doesNotContain(">wrong</th>");
  }

  @Test
  void aLinkToARunIsNotARepeat() throws Exception {
    Files.createSymbolicLink(dir.resolve("latest"), Sample.run().writeTo(dir.resolve("drop")));

    Reports.writeSuite(dir);

    assertThat(junit("/*/@tests")).isEqualTo("1");
  }

  @Test
  void aRunOfNoLengthStillGetsItsReports() {
    Sample.run().verdict(Verdict.INCONCLUSIVE).latency(null).throughput(Double.NaN).writeTo(dir);

    assertThat(Reports.writeSuite(dir)).content(StandardCharsets.UTF_8).doesNotContain("NaN");
    assertThat(compare(dir, dir).gate()).isEqualTo(Gate.INCONCLUSIVE);
  }

  @Test
  void comparesSuitesOfBareSummaries() throws IOException {
    for (int i = 1; i <= 3; i++) {
      SummaryJson.write(
          Sample.run().label("v1").millis(3.4 + i / 20.0, 9, 20).build(),
          dir.resolve("old/drop/" + i + "/summary.json"));
      Sample.run().label("v2").millis(5.6 + i / 20.0, 9, 20).writeTo(dir.resolve("new/drop/" + i));
    }

    ComparisonResult result = compare(dir.resolve("old"), dir.resolve("new"));

    assertThat(result.gate()).isEqualTo(Gate.REGRESSION);
    assertThat(result.text())
        .contains("Baseline: v1. Candidate: v2.", "p50 latency went from 3.5 ms to 5.7 ms (+63%)");
    assertThat(result.trend()).isEmpty();
    assertThat(dir.resolve("out/comparison.md"))
        .content(StandardCharsets.UTF_8)
        .contains("| p50 latency | 3.5 ms | 5.7 ms | +63% |");
    JsonNode json = new ObjectMapper().readTree(dir.resolve("out/comparison.json").toFile());
    assertThat(json.at("/gate").asText()).isEqualTo("regression");
    assertThat(json.at("/scenarios/0/figures/1/interval/low").asDouble()).isBetween(0.5, 0.63);
    assertThat(json.at("/scenarios/0/candidateVerdicts")).hasSize(3);
    assertThat(json.at("/thresholds/p99.9/absolute").asDouble()).isEqualTo(10);
  }

  @Test
  void threeReleasesGiveATrendAndTheLastTwoAreJudged() {
    Path first = Sample.run().named("retired").label("v1").writeTo(dir.resolve("1"));
    Path second = Sample.run().label("v2").writeTo(dir.resolve("2")).resolve("summary.json");
    Path third = Sample.run().label("v3").rabbitmq("4.0.5").writeTo(dir.resolve("3"));

    ComparisonResult result = compare(first, second, third);

    assertThat(result.gate()).isEqualTo(Gate.PASS);
    assertThat(result.trend().orElseThrow())
        .content(StandardCharsets.UTF_8)
        .contains("retired", "RabbitMQ went from 3.10.8 to 4.0.5");
  }

  @Test
  void refusesBadInputBeforeWritingAnything() throws IOException {
    Path good = Sample.run().label("v1").writeTo(dir.resolve("builds/1"));
    Sample.run().label("v2").writeTo(dir.resolve("builds/2"));
    Map<Path, String> refusals =
        Map.of(
            dir.resolve("absent"), "no such file or folder",
            Files.createDirectory(dir.resolve("empty")), "has no summary.json",
            good.resolve("report.html"), "cannot read",
            dir.resolve("builds"), "different labels");

    refusals.forEach(
        (path, message) ->
            assertThatThrownBy(() -> compare(good, path))
                .isInstanceOf(ReportException.class)
                .hasMessageContainingAll(path.toString(), message));
    assertThatThrownBy(() -> compare(good))
        .hasMessageContaining("needs a baseline and a candidate");
    assertThat(dir.resolve("out")).doesNotExist();
  }

  @Test
  void saysWhichFileItCannotWrite() throws IOException {
    Path file = Files.createFile(dir.resolve("taken"));

    assertThatThrownBy(() -> Sample.run().writeTo(file))
        .isInstanceOf(ReportException.class)
        .hasMessageContaining("cannot write " + file);
  }

  @Test
  void theTerminalGetsNoControlCharacters() {
    Path run = Sample.run().label("v\u001b[2J").writeTo(dir.resolve("run"));

    assertThat(compare(run, run).text()).doesNotContain("\u001b").contains("v [2J");
  }
}
