package dev.harrier.reports.suite;

import dev.harrier.reports.summary.Summary;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A summary and where it was found.
 *
 * @param folder relative to the suite's folder, with a slash after each part; empty for that folder
 * @param page the run's report, if one lies beside the summary
 */
public record StoredRun(Summary summary, String folder, @Nullable Path page) {
  public static final String PAGE_NAME = "report.html";
}
