package dev.harrier.reports;

import dev.harrier.reports.compare.Comparison;
import dev.harrier.reports.compare.Release;
import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.compare.Trend;
import dev.harrier.reports.html.Pages;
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

/**
 * Writes reports from summaries. Each method replaces the files that it names and touches no other.
 * Bad input, and a file that cannot be written, throw {@link ReportException}.
 */
public final class Reports {
  private Reports() {}

  /** Writes {@code summary.json} and {@code report.html}, and returns the latter. */
  public static Path writeRun(Summary summary, Path folder) {
    SummaryJson.write(summary, folder.resolve(SummaryJson.FILE_NAME));
    return write(folder.resolve(StoredRun.PAGE_NAME), Pages.run(summary));
  }

  /**
   * Writes {@code index.html}, {@code junit.xml} and {@code summary.md} for the runs below a
   * folder, and returns the first.
   */
  public static Path writeSuite(Path folder) {
    if (Files.isRegularFile(folder)) {
      throw new ReportException(folder + " is a file, and a suite is a folder of runs");
    }
    Suite suite = Suite.read(folder);
    write(folder.resolve("junit.xml"), JunitXml.of(suite));
    write(folder.resolve("summary.md"), SuiteMarkdown.of(suite));
    return write(folder.resolve("index.html"), Pages.suite(suite));
  }

  /**
   * Judges the last release against the one before it, and writes {@code comparison.html}, {@code
   * comparison.md} and {@code comparison.json}. Three or more releases also give {@code
   * trend.html}.
   *
   * @param releases oldest first; each is a summary file or a folder with summaries at or below it
   */
  public static ComparisonResult compare(List<Path> releases, Thresholds thresholds, Path out) {
    if (releases.size() < 2) {
      throw new ReportException("a comparison needs a baseline and a candidate");
    }
    List<Release> read = releases.stream().map(Release::read).toList();
    int last = read.size() - 1;
    Comparison comparison = Comparison.of(read.get(last - 1), read.get(last), thresholds);
    write(out.resolve("comparison.json"), SummaryJson.format(comparison));
    write(out.resolve("comparison.md"), ComparisonText.markdown(comparison));
    Optional<Path> trend =
        read.size() > 2
            ? Optional.of(write(out.resolve("trend.html"), Pages.trend(Trend.of(read))))
            : Optional.empty();
    Path page =
        write(out.resolve("comparison.html"), Pages.comparison(comparison, trend.isPresent()));
    return new ComparisonResult(comparison.gate(), ComparisonText.plain(comparison), page, trend);
  }

  private static Path write(Path file, String text) {
    OutputFile.write(file, text);
    return file;
  }
}
