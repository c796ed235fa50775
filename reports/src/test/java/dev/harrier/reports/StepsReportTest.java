package dev.harrier.reports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.html.CaseCommand;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Steps.Fault;
import dev.harrier.reports.summary.Steps.Outcome;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the files of a run and its suite say about a handler's steps. */
class StepsReportTest {
  @TempDir Path dir;

  @Test
  void stepsSurviveTheirSummaryFile() {
    Summary run = Sample.run().steps(SampleHandler.markThenAct(Sample.MARKUP).build()).build();
    Path file = dir.resolve(SummaryJson.FILE_NAME);

    SummaryJson.write(run, file);

    assertThat(file)
        .content(UTF_8)
        .containsIgnoringWhitespaces("\"steps\": {\"found\": 3, \"cases\": 17, \"hit\": 17");
    assertThat(SummaryJson.read(file)).isEqualTo(run);
  }

  @Test
  void aRunWithoutStepsHasNeitherDiagramNorGrid() throws IOException {
    assertThat(page(Sample.run())).doesNotContain("id=\"handler\"", "id=\"cases\"");
  }

  @Test
  void aRunThatTracedNothingSaysSo() throws IOException {
    Steps none = new Steps(0, 0, 0, List.of(), List.of(), List.of());

    assertThat(page(Sample.run().steps(none).verdict(Verdict.INCONCLUSIVE)))
        .contains("No step was traced.")
        .doesNotContain("id=\"cases\"");
  }

  @Test
  void eachGapLiesOnItsSideOfItsStepAndEachRemedyIsGivenOnce() throws IOException {
    Steps steps =
        new SampleHandler("")
            .step("http", "POST /charge")
            .gap(true, "early-ack", "one", "Ack last.")
            .gap(false, "effect-before-mark", "two", "Send a key.")
            .gap(false, "blind-resend", "three", "Send a key.")
            .step("redis", "SET seen:ID")
            .build();

    assertThat(page(Sample.run().steps(steps)))
        .containsSubsequence(
            "delivery</span>",
            "Unsafe before step 1",
            "One.",
            "Ack last.",
            "POST /charge",
            "Unsafe after step 1",
            "Two.",
            "Send a key.",
            "Three.",
            "href=\"#gap-2\"",
            "SET seen:ID")
        .containsOnlyOnce("Send a key.")
        .containsOnlyOnce("Unsafe after step 1");
  }

  @Test
  void theBoundsAdmitCasesThatMissed() throws IOException {
    Steps steps =
        new SampleHandler("").ack().outcome(Fault.STOPPED, Outcome.MISSED, Outcome.MISSED).build();

    assertThat(page(Sample.run().steps(steps).verdict(Verdict.INCONCLUSIVE)))
        .contains("1 step, 5 cases, one fault at a time. 1 case did not hit.");
  }

  @Test
  void aCellBlamesTheBacklogOnlyIfTheCaseWasSafeWithoutOne() throws IOException {
    Steps steps =
        new SampleHandler("")
            .ack()
            .outcome(Fault.CRASH_BEFORE, Outcome.LOST, Outcome.LOST)
            .outcome(Fault.CRASH_AFTER, Outcome.SAFE, Outcome.LOST)
            .outcome(Fault.STOPPED, Outcome.MISSED, Outcome.LOST)
            .build();
    String note = "<small>under a backlog</small>";

    assertThat(page(Sample.run().steps(steps)))
        .containsOnlyOnce(note)
        .containsSubsequence("id=\"cell-1-crash-after\"", note, "id=\"cell-1-request-lost\"");
  }

  @Test
  void aCasesCommandKeepsTheSubjectAndQuotesTheFile() {
    String run =
        "./harrier run every-step --set 'a=b --seed 1' --subject 'Jo'\\''s app.yaml' --seed 7 --stack native";

    assertThat(CaseCommand.of(run, Path.of("it's out/1.yaml")))
        .isEqualTo(
            "./harrier run 'it'\\''s out/1.yaml' --subject 'Jo'\\''s app.yaml' --seed 7 --stack native");
  }

  @Test
  void theSuitesFilesNameEachGapWithItsStep() throws Exception {
    Sample.run().steps(SampleHandler.markThenAct("<b>").build()).writeTo(dir.resolve("run"));

    Reports.writeSuite(dir);

    String gap = "Unsafe after step 1 (redis<b>: SET seen:ID NX<b>): " + SampleHandler.LOSES;
    assertThat(dir.resolve("summary.md")).content(UTF_8).contains(gap.replace("<b>", "\\<b\\>"));
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(dir.resolve("junit.xml").toFile())
                .getElementsByTagName("failure")
                .item(0)
                .getTextContent())
        .startsWith(gap);
  }

  @Test
  void theSuiteSaysWhatAPassCoversAndLeavesOutItsLatency() {
    Sample.run().steps(SampleHandler.large().build()).writeTo(dir.resolve("run"));

    Path index = Reports.writeSuite(dir);

    String coverage = "12 steps, 76 cases, one fault at a time.";
    assertThat(index).content(UTF_8).contains(coverage).doesNotContain("3.5 ms");
    assertThat(dir.resolve("summary.md"))
        .content(UTF_8)
        .contains(coverage, SampleHandler.BOUND)
        .doesNotContain("3.5 ms");
  }

  private String page(Sample run) throws IOException {
    return Files.readString(Reports.writeRun(run.build(), dir));
  }
}
