package dev.harrier.reports.merge;

import dev.harrier.reports.suite.StoredRun;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.Summary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One shard's run of its share of a load.
 *
 * @param run its folder, relative to the shard's
 * @param startEpochMillis when its load began, by its own machine's clock
 */
record LoadPart(int index, String run, Summary summary, long startEpochMillis) {
  /** A summary has only the start of the run, which is seconds before that of its load. */
  private static final String LATENCY_LOG = "latency.hlog";

  private static final Pattern START = Pattern.compile("#\\[StartTime: (\\d{1,12}\\.\\d{3}) ");

  /** Empty if the shard has no verdict for the run. */
  static Optional<LoadPart> of(StoredShard shard, String run) {
    return Optional.ofNullable(shard.summaries().get(run))
        .map(
            summary ->
                new LoadPart(
                    shard.index(),
                    run,
                    summary,
                    startIn(shard.folder().resolve(run).resolve(LATENCY_LOG))));
  }

  private static long startIn(Path log) {
    try (Stream<String> lines = Files.lines(log)) {
      return lines
          .map(START::matcher)
          .filter(Matcher::lookingAt)
          .map(line -> new BigDecimal(line.group(1)).movePointRight(3).longValueExact())
          .findFirst()
          .orElseThrow(() -> new ReportException(log + " does not say when the load began"));
    } catch (IOException | UncheckedIOException e) {
      throw new ReportException("cannot read " + log + ", which says when the load began: " + e, e);
    }
  }

  long completed() {
    return summary.timeline().completed().stream().mapToLong(each -> each).sum();
  }

  /**
   * Until its last message was done. The run goes on after that, to wait for the broker's counts.
   */
  double busyMillis() {
    double rate = summary.throughputPerSecond();
    return rate > 0 ? 1000 * completed() / rate : 0;
  }

  /** Marks a text as being about this shard. */
  String named(String text) {
    return "Shard " + index + ": " + text;
  }

  /** Its report, relative to the merged folder. */
  String page() {
    return ShardCopy.asideOf(index) + run + StoredRun.PAGE_NAME;
  }
}
