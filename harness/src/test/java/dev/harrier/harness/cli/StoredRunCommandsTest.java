package dev.harrier.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.LedgerWriter;
import dev.harrier.harness.ledger.Ledgers;
import dev.harrier.harness.run.ConsoleProgress;
import dev.harrier.harness.run.RunFolder;
import dev.harrier.reports.Reports;
import dev.harrier.reports.suite.PlannedRuns;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that read run folders, on one that the first release wrote. Never edit that one. */
class StoredRunCommandsTest {
  private static final Path STORED = Path.of("src/test/resources/format-1/crash-after-ack");

  @TempDir Path out;
  private Path run;

  @BeforeEach
  void copyTheRun() throws IOException {
    run = out.resolve("crash-after-ack");
    try (Stream<Path> files = Files.walk(STORED)) {
      for (Path file : files.toList()) {
        Files.copy(file, run.resolve(STORED.relativize(file)));
      }
    }
  }

  private static String harrier(int exitCode, Object... arguments) {
    StringWriter text = new StringWriter();
    PrintWriter printer = new PrintWriter(text, true);
    int code =
        Main.commandLine()
            .setOut(printer)
            .setErr(printer)
            .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    assertThat(code).as(text.toString()).isEqualTo(exitCode);
    return text.toString();
  }

  @Test
  void checkGivesItsVerdictAndCountsAndLeadsWithTheCause() {
    Summary stored = SummaryJson.read(STORED.resolve("summary.json"));

    assertThat(harrier(1, "check", run))
        .startsWith(
            "FAIL  crash-after-ack (ack-first): 3 messages were lost.\n  cause      Acked, and then the process died")
        .containsSubsequence(
            "all 3 messages that were lost",
            "remedy     Ack only after",
            "222 sent, 222 confirmed: 219 applied, 0 parked, 0 expired, 0 remaining, 3 lost",
            "0 duplicated, 0 unexpected, 34 redelivered",
            "advice     The heartbeat is long");

    Summary again = SummaryJson.read(run.resolve("summary.json"));
    assertThat(again)
        .usingRecursiveComparison()
        .comparingOnlyFields(
            "verdict", "messages", "latencyMicros", "throughputPerSecond", "stories", "run")
        .isEqualTo(stored);
    assertThat(again.faults())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("recovery")
        .isEqualTo(stored.faults());
    assertThat(again.logs()).contains(stored.logs().get(0));
  }

  @Test
  void explainTellsItsStories() {
    assertThat(harrier(0, "explain", run, "m29-186b6f92"))
        .containsSubsequence(
            "never applied",
            "0.487 s  acked by consumer-1",
            "0.800 s  consumer-1 exited with code 137",
            "no effect found");
  }

  @Test
  void compareReadsItsSummaryAsItWasStored() {
    assertThat(harrier(1, "compare", STORED, run, "--out", out.resolve("compared")))
        .contains(
            "REGRESSION",
            "The candidate fails, as the baseline did. 3 messages were lost.",
            "3.63 ms");
    assertThat(out.resolve("compared/comparison.html"))
        .content()
        .containsSubsequence("baseline</th>", ">3</td>", ">219</td>", ">34</td>");
  }

  @Test
  void checkRenewsTheIndexOfTheRunsSuiteAndLeavesTheRestUnfinished() throws IOException {
    Files.delete(run.resolve("summary.json"));
    PlannedRuns.update(out, none -> List.of("crash-after-ack/", "baseline/"));
    assertThat(Reports.writeSuite(out)).content().contains("2 runs are unfinished");

    harrier(1, "check", run);

    assertThat(out.resolve("summary.md")).content().contains("1 run is unfinished", "1 failed");
    assertThat(run.resolve("report.html")).content().contains("href=\"./../index.html\"");
  }

  @Test
  void noControlCharacterOfAUserOrASubjectReachesTheTerminal() throws IOException {
    String text = "a\u001b[2J\u009b\u0007\u202e\rb";
    Path folder = Files.createDirectory(out.resolve("a\u001b[2J"));
    Ledgers ledger = new Ledgers(true, Map.of());
    LedgerWriter writer = ledger.write();
    writer.event(new Event.Doubt(Event.Scope.EVIDENCE, text));
    writer.event(new Event.Note(text));
    writer.event(new Event.Connected(1, text));
    writer.effect(0, 1);
    writer.delivered(0, 1, false);
    Files.write(folder.resolve(Ledger.FILE_NAME), ledger.bytes());
    StringWriter progress = new StringWriter();
    new ConsoleProgress(new PrintWriter(progress), false).step(text);

    assertThat(
            List.of(
                harrier(3, "check", folder),
                harrier(0, "explain", folder, "0"),
                harrier(3, "compare", folder, folder, "--out", folder.resolve("compared")),
                harrier(2, "check", folder.resolve("absent")),
                harrier(2, "check", folder, "--" + text),
                new RunFolder(folder).judge().describe(),
                progress.toString()))
        .allSatisfy(
            printed ->
                assertThat(printed)
                    .contains("[2J")
                    .doesNotContainPattern("[\\p{Cc}\\x{202e}&&[^\\n]]"));
  }
}
