package dev.harrier.reports.suite;

import dev.harrier.reports.summary.Summary;
import java.net.URI;
import java.net.URISyntaxException;

/**
 * A summary and where it was found.
 *
 * @param folder relative to the suite's folder, with a slash after each part; empty for that folder
 * @param hasPage whether the run's report lies beside the summary
 */
public record StoredRun(Summary summary, String folder, boolean hasPage) {
  public static final String PAGE_NAME = "report.html";

  /** The report's address, relative to the suite's folder. */
  public String link() {
    try {
      return new URI(null, null, "./" + folder + PAGE_NAME, null).toASCIIString();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
