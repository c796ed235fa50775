package dev.harrier.reports.suite;

/**
 * A run that has no summary, and so no verdict.
 *
 * @param folder relative to the suite's folder, with a slash after each part
 * @param started whether it has a ledger
 */
public record UnfinishedRun(String folder, boolean started) {

  /** What became of it and what to do, as words that follow the folder's name. */
  public String advice() {
    return started
        ? "has a ledger but no summary: it is still running, or was killed. Once it has ended, run \"harrier check\" on it."
        : "was planned and has not started. Wait for it, run it, or take it out of "
            + PlannedRuns.FILE_NAME
            + ".";
  }

  public String describe() {
    return folder + " " + advice();
  }
}
