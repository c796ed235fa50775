package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.harrier.reports.compare.Release;
import dev.harrier.reports.suite.ShardRecord;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.OutputFile;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two shards that each offer half of a load of 12 s. */
class MergeLoadTest {
  @TempDir Path folder;
  private long loadMillis = 12_000;

  private static Sample half() {
    return Sample.run().drawn(12_000, 1);
  }

  private Path shard(int index, long startSecond, Sample run) {
    Path shard = folder.resolve("shards/" + index);
    var load = new ShardRecord.WholeLoad(Map.of("rate", "1000/s"), loadMillis);
    new ShardRecord(1, index, 2, Map.of(), List.of("drop/"), load, true).write(shard);
    run.writeTo(shard.resolve("drop"));
    return OutputFile.write(
        shard.resolve("drop/latency.hlog"),
        "#[StartTime: " + (1_800_000_000 + startSecond) + ".250 (seconds since epoch), then]\n");
  }

  private Summary merged() {
    Suite suite = Reports.merge(List.of(folder.resolve("shards")), folder.resolve("merged"));
    assertThat(suite.summaries()).hasSize(1);
    assertThat(suite.verdict()).isEqualTo(suite.summaries().get(0).verdict());
    return suite.summaries().get(0);
  }

  private static Sample taking(long micros, int messages) {
    Histogram histogram = new Histogram(3);
    histogram.recordValueWithCount(micros, messages);
    return Sample.run().latency(Latency.of(histogram));
  }

  @Test
  void percentilesComeFromTheAddedHistograms() {
    shard(1, 0, taking(1_000, 980));
    shard(2, 0, taking(900_000, 20));

    Summary whole = merged();

    assertThat(whole.latencyMicros().samples()).isEqualTo(1_000);
    assertThat(whole.latencyMicros().p90()).isEqualTo(1_000);
    assertThat(whole.latencyMicros().p99()).isCloseTo(900_000L, withinPercentage(0.1));
  }

  @Test
  void thePartsAreOneRunOnOneClock() {
    shard(1, 3, half().fault(1_000, 500L));
    shard(2, 0, half().fault(1_000, 500L));

    Summary whole = merged();

    assertThat(whole.messages().confirmed()).isEqualTo(12_000);
    assertThat(whole.messages().parked()).isEqualTo(40);
    assertThat(whole.messages().wrong()).isNull();
    assertThat(whole.load()).isEqualTo(Map.of("rate", "1000/s", "shards", "2"));
    assertThat(whole.faults()).extracting(Fault::startMillis).containsExactly(1_000L, 4_000L);
    List<Long> offered = whole.timeline().offered();
    assertThat(offered).hasSize(60);
    assertThat(offered.subList(0, 12)).containsOnly(125L);
    assertThat(offered.subList(12, 48)).containsOnly(250L);
    Path out = folder.resolve("merged");
    assertThat(Release.read(out).summaries()).containsExactly(whole);
    assertThat(out.resolve("_merged-shards/2/drop/report.html")).exists();
    assertThat(out.resolve("summary.md")).content().contains("overlapped for 9", "(75%)");
  }

  @ParameterizedTest
  @CsvSource({
    "0, PASS, (100%), 1000",
    "6, PASS, (50%), 666.7",
    "7, INCONCLUSIVE, (41%), 631.6",
    "86400, INCONCLUSIVE, (0%), 0.1389"
  })
  void shardsThatTookTurnsProveNothingOfTheWholeLoad(
      long late, Verdict verdict, String overlap, double throughput) {
    shard(1, 0, half());
    shard(2, late, half());

    Summary whole = merged();

    assertThat(whole.verdict()).isEqualTo(verdict);
    assertThat(whole.reason()).contains(overlap);
    assertThat(whole.throughputPerSecond()).isCloseTo(throughput, withinPercentage(0.1));
    assertThat(whole.timeline().offered()).hasSizeLessThanOrEqualTo(600);
    assertThat(whole.timeline().offered().stream().mapToLong(each -> each).sum()).isEqualTo(12_000);
  }

  @Test
  void backlogsDoNotOverlapByWaitingForTheirRunsToEnd() {
    loadMillis = 0;
    // Each run takes 12 s, and has done its 6,000 messages after the first.
    shard(1, 0, half().throughput(6_000));
    shard(2, 2, half().throughput(6_000));

    Summary whole = merged();

    assertThat(whole.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(whole.reason()).contains("of 1 s (0%)");
  }

  @Test
  void aLossInOnePartFailsTheWholeWhateverTheOverlap() {
    shard(1, 0, half());
    shard(2, 60, half().verdict(Verdict.FAIL));

    Summary whole = merged();

    assertThat(whole.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(whole.reason()).isEqualTo("Shard 2: 7 confirmed messages were lost.");
    assertThat(whole.checks()).contains(new Check("lost", "0", "0; 7", Check.Outcome.BROKEN, ""));
    assertThat(whole.stories().get(0).lines().get(0).atMillis()).isEqualTo(64_200);
  }

  @Test
  void anInconclusivePartMakesTheWholeSo() {
    shard(1, 0, half().verdict(Verdict.INCONCLUSIVE));
    shard(2, 0, half());

    assertThat(merged().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void halfALoadIsNoPassEvenInItsOwnSummary() {
    shard(1, 0, half());

    assertThat(merged())
        .extracting(Summary::verdict, Summary::reason)
        .containsExactly(Verdict.INCONCLUSIVE, "Only 1 of 2 shards have a verdict.");
  }

  @Test
  void aPartWhoseStartIsUnknownIsRefused() {
    shard(1, 0, half());
    OutputFile.delete(shard(2, 0, half()));

    assertThatThrownBy(this::merged).hasMessageContaining("which says when the load began");
    assertThat(folder.resolve("merged")).doesNotExist();
  }
}
