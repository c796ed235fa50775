package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.reports.compare.Gate;
import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.merge.Merge;
import dev.harrier.reports.suite.ShardRecord;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three shards of a suite of two scenarios, of which the third shard has no run. */
class MergeTest {
  private static final Map<String, String> TERMS = Map.of("plan", "3 runs");

  @TempDir Path folder;
  private Path one;
  private Path two;
  private Path three;
  private Path out;

  @BeforeEach
  void writeTheShards() {
    one = shard(1, TERMS, true, "a/1/", "b/1/");
    two = shard(2, TERMS, true, "a/2/");
    three = shard(3, TERMS, true);
    Sample.run().named("a").writeTo(one.resolve("a/1"));
    Sample.run().named("b").writeTo(one.resolve("b/1"));
    Sample.run().named("a").writeTo(two.resolve("a/2"));
    Stream.of(one, two).forEach(Reports::writeSuite);
    out = folder.resolve("merged");
  }

  private Path shard(int index, Map<String, String> terms, boolean ended, String... runs) {
    Path shard = folder.resolve("shards/" + index);
    new ShardRecord(1, index, 3, terms, List.of(runs), null, ended).write(shard);
    return shard;
  }

  private Suite merge(Path... shards) {
    return Reports.merge(List.of(shards), out);
  }

  private ComparisonResult compare(Path baseline, Path candidate) {
    return Reports.compare(
        List.of(baseline, candidate), Thresholds.defaults(), folder.resolve("comparison"));
  }

  private void assertRefused(String message, Path... shards) {
    assertThatThrownBy(() -> merge(shards))
        .isInstanceOf(ReportException.class)
        .hasMessageContaining(message);
    assertThat(out).doesNotExist();
  }

  /** Also after the index is written again, as {@code check} does. */
  private void assertInconclusive(Path suite, String why) {
    Reports.writeSuite(suite);
    assertThat(suite.resolve("summary.md")).content().contains("Harrier: inconclusive", why);
    assertThat(suite.resolve("index.html")).content().contains("Suite: inconclusive", why);
    assertThat(suite.resolve("junit.xml")).content().contains(why).doesNotContain("errors=\"0\"");
    assertThatThrownBy(() -> compare(suite, suite)).hasMessageContaining(why);
  }

  private Map<Path, String> inputs() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder.resolve("shards"))) {
      for (Path path : paths.toList()) {
        String text = Files.isRegularFile(path) ? Files.readString(path) : "";
        files.put(path, Files.getLastModifiedTime(path) + text);
      }
    }
    return files;
  }

  @Test
  void theMergedSuiteIsWhatOneMachineWouldHaveWritten() throws IOException {
    Path whole = folder.resolve("whole");
    Stream.of("a/1", "a/2", "b/1")
        .forEach(run -> Sample.run().named(run.substring(0, 1)).writeTo(whole.resolve(run)));
    Reports.writeSuite(whole);

    Suite suite = merge(three, two, one);

    assertThat(suite.verdict()).isEqualTo(Verdict.PASS);
    assertThat(suite.tally()).isEqualTo("Of 2 scenarios, 2 passed. Merged from 3 shards.");
    assertThat(out.resolve("junit.xml")).hasSameTextualContentAs(whole.resolve("junit.xml"));
    assertThat(out.resolve("a/2/report.html")).exists();
    try (Stream<Path> files = Files.walk(out)) {
      assertThat(files.filter(file -> file.endsWith("junit.xml"))).hasSize(1);
    }
    assertThat(compare(whole, out).gate()).isEqualTo(Gate.PASS);
  }

  @Test
  void aFailureInOneShardFailsTheSuiteEvenWithAnotherMissing() {
    Sample.run().named("a").verdict(Verdict.FAIL).writeTo(two.resolve("a/2"));

    assertThat(merge(two, three).verdict()).isEqualTo(Verdict.FAIL);
  }

  @Test
  void aRunThatAShardDidNotPlanStillCounts() {
    Sample.run().named("c").verdict(Verdict.FAIL).writeTo(two.resolve("c"));

    assertThat(merge(one, two, three).verdict()).isEqualTo(Verdict.FAIL);
    assertThat(out.resolve("c.shard-2/report.html")).exists();
  }

  @Test
  void aMissingShardIsNoPassThoughItWasEmpty() {
    merge(one, two);

    assertInconclusive(out, "Shard 3 of 3 is missing.");
  }

  @Test
  void anEmptyShardAloneIsNoPass() {
    merge(three);

    assertInconclusive(out, "Shards 1 and 2 of 3 are missing.");
  }

  @Test
  void aRunWithoutASummaryIsNoPass() throws IOException {
    Files.delete(one.resolve("b/1/summary.json"));
    merge(one, two, three);

    assertInconclusive(out, "Shard 1 of 3 is unfinished: it has no verdict for b/1/.");
  }

  @Test
  void aShardThatDidNotEndIsNoPass() {
    merge(one, shard(2, TERMS, false, "a/2/"), three);

    assertInconclusive(out, "Shard 2 of 3 is unfinished: it is still running, or was killed.");
  }

  @Test
  void aMergeThatWasCutOffIsNoPass() {
    Merge.of(List.of(one, two, three), out).copy();

    assertInconclusive(out, "The merge did not finish.");
  }

  @Test
  void shardsThatWereNotMergedAreNoRelease() {
    assertThat(one.resolve("summary.md")).content().contains("This is only shard 1 of 3.");
    assertThatThrownBy(() -> compare(one, one)).hasMessageContaining("is only shard 1 of 3");
    assertInconclusive(folder.resolve("shards"), "is shard 2 of 3, and has not been through");
  }

  @Test
  void aRepeatedShardIsRefused() {
    assertRefused("are both shard 2 of 3", one, two, two);
    assertRefused("are both shard 1 of 3", folder.resolve("shards"), one);
  }

  @Test
  void shardsOfDifferentSuitesAreRefused() {
    assertRefused("plan: 3 runs in " + one, one, two, shard(3, Map.of("plan", "4 runs"), true));
    new ShardRecord(1, 3, 4, TERMS, List.of(), null, true).write(three);
    assertRefused("number of shards: 3 in", one, two, three);
    Sample.run().named("a").rabbitmq("4.3.6").writeTo(two.resolve("a/2"));
    assertRefused("RabbitMQ version: 3.10.8 in " + one + "; 4.3.6 in " + two, one, two);
  }

  @Test
  void whatIsNoShardIsRefused() throws IOException {
    assertRefused("no such folder", one, folder.resolve("absent"));
    assertRefused("has no harrier-shard.json", one.resolve("a"));
    Path record = three.resolve(ShardRecord.FILE_NAME);
    String sound = Files.readString(record);
    Files.writeString(record, sound.replace("\"format\": 1", "\"format\": 2"));
    assertRefused("Use a newer Harrier", three);
    Files.writeString(record, sound.replace("[ ]", "[\"../a/\"]"));
    assertRefused("is not a run's folder", three);
    Files.writeString(record, "");
    assertRefused("is not a Harrier shard", three);
  }

  @Test
  void theInputsStayAsTheyAreWhateverTheOutput() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), two);
    Map<Path, String> before = inputs();

    for (Path bad :
        List.of(
            one,
            one.resolve("new/deeper"),
            link.resolve("new"),
            folder.resolve("absent/../link/new"),
            folder.resolve("shards"))) {
      assertThatThrownBy(() -> Reports.merge(List.of(one, two, three), bad))
          .hasMessageContaining("Name another --out");
    }
    assertThat(merge(folder.resolve("shards")).verdict()).isEqualTo(Verdict.PASS);
    assertThatThrownBy(() -> merge(one)).hasMessageContaining("needs a new or empty folder");

    assertThat(inputs()).isEqualTo(before);
  }
}
