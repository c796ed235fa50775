package dev.harrier.reports;

import dev.harrier.reports.compare.Comparison;
import dev.harrier.reports.compare.Release;
import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.compare.Trend;
import dev.harrier.reports.html.Links;
import dev.harrier.reports.html.Pages;
import dev.harrier.reports.merge.Merge;
import dev.harrier.reports.suite.StoredRun;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.summary.OutputFile;
import dev.harrier.reports.summary.ReportException;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import dev.harrier.reports.text.ComparisonText;
import dev.harrier.reports.text.JunitXml;
import dev.harrier.reports.text.SuiteMarkdown;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes reports from summaries. Each method replaces the files that it names and touches no other.
 * Outside a run's own folder it replaces only what Harrier wrote. Bad input, and a file that cannot
 * be written, throw {@link ReportException}.
 */
public final class Reports {
  private static final List<SharedFile> SUITE =
      List.of(SharedFile.INDEX, SharedFile.JUNIT, SharedFile.SUMMARY);
  private static final List<SharedFile> COMPARISON =
      List.of(SharedFile.COMPARISON_PAGE, SharedFile.COMPARISON_TEXT, SharedFile.COMPARISON_JSON);

  private Reports() {}

  /** Writes {@code summary.json} and {@code report.html}, and returns the latter. */
  public static Path writeRun(Summary summary, Path folder) {
    return writeRun(
        summary, folder, suiteOf(folder).map(suite -> suite.resolve(Suite.PAGE_NAME)).orElse(null));
  }

  private static Path writeRun(Summary summary, Path folder, @Nullable Path index) {
    SummaryJson.write(summary, folder.resolve(SummaryJson.FILE_NAME));
    return OutputFile.write(
        folder.resolve(StoredRun.PAGE_NAME), Pages.run(summary, index, new Links(folder)));
  }

  /**
   * Throws what {@link #writeSuite} would throw because of what the folder already holds: a file
   * that is not Harrier's and would be overwritten, or a {@code summary.json} that cannot be read.
   * Call it before a run starts. The folder need not exist.
   */
  public static void checkSuiteFolder(Path folder) {
    SharedFile.checkReplaceable(folder, SUITE);
    if (Files.isDirectory(folder)) {
      Suite.readFolder(folder);
    }
  }

  /** The folder of the suite that lists a run, which lies one or two levels above the run's. */
  public static Optional<Path> suiteOf(Path runFolder) {
    return Stream.of("..", "../..")
        .map(up -> runFolder.toAbsolutePath().resolve(up).normalize())
        .filter(Reports::holdsSuite)
        .findFirst();
  }

  /** Whether {@link #writeSuite} has written to the folder. */
  public static boolean holdsSuite(Path folder) {
    return SUITE.stream().allMatch(file -> file.isOwnIn(folder));
  }

  /**
   * Writes {@code index.html}, {@code junit.xml} and {@code summary.md} for the runs below a
   * folder, and returns the first.
   */
  public static Path writeSuite(Path folder) {
    SharedFile.checkReplaceable(folder, SUITE);
    Suite suite = Suite.read(folder);
    SharedFile.JUNIT.write(folder, JunitXml.of(suite));
    SharedFile.SUMMARY.write(folder, SuiteMarkdown.of(suite));
    return SharedFile.INDEX.write(folder, Pages.suite(suite, new Links(folder)));
  }

  /**
   * Copies the shards in or below some folders into a new one, and writes the suite's files there.
   * A missing or unfinished shard keeps the suite from passing. Shards that are repeated, or are
   * not of one suite, are refused before anything is written.
   */
  public static Suite merge(List<Path> shards, Path out) {
    Merge merge = Merge.of(shards, out);
    merge.copy();
    merge
        .jointSummaries()
        .forEach((folder, summary) -> writeRun(summary, folder, out.resolve(Suite.PAGE_NAME)));
    merge.finish();
    writeSuite(out);
    return Suite.read(out);
  }

  /**
   * Judges the last release against the one before it, and writes {@code comparison.html}, {@code
   * comparison.md} and {@code comparison.json}. Three or more releases also give {@code
   * trend.html}, and with two an earlier one is deleted.
   *
   * @param releases oldest first; each is a summary file or a folder with summaries at or below it
   */
  public static ComparisonResult compare(List<Path> releases, Thresholds thresholds, Path out) {
    if (releases.size() < 2) {
      throw new ReportException("a comparison needs a baseline and a candidate");
    }
    boolean hasTrend = releases.size() > 2;
    SharedFile.checkReplaceable(out, COMPARISON);
    if (hasTrend) {
      SharedFile.checkReplaceable(out, List.of(SharedFile.TREND));
    }
    List<Release> read = releases.stream().map(Release::read).toList();
    int last = read.size() - 1;
    Comparison comparison = Comparison.of(read.get(last - 1), read.get(last), thresholds);
    SharedFile.COMPARISON_JSON.write(out, SummaryJson.format(comparison));
    SharedFile.COMPARISON_TEXT.write(out, ComparisonText.markdown(comparison));
    Links links = new Links(out);
    Optional<Path> trend = Optional.empty();
    if (hasTrend) {
      trend = Optional.of(SharedFile.TREND.write(out, Pages.trend(Trend.of(read), links)));
    } else {
      // An earlier comparison's trend would be taken for a part of this one.
      SharedFile.TREND.deleteIfOwn(out);
    }
    Path page =
        SharedFile.COMPARISON_PAGE.write(out, Pages.comparison(comparison, hasTrend, links));
    return new ComparisonResult(comparison.gate(), ComparisonText.plain(comparison), page, trend);
  }
}
