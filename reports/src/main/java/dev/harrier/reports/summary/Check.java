package dev.harrier.reports.summary;

/**
 * One expectation beside what was measured.
 *
 * @param key stable across releases, such as {@code lost} or {@code resumes-within}
 * @param note empty when there is nothing to add
 */
public record Check(String key, String expected, String measured, Outcome outcome, String note) {
  /** Whether the expectation was met. */
  public enum Outcome implements Spelling {
    HELD,
    BROKEN,
    /** The evidence does not settle it. */
    UNKNOWN,
    /** Measured and shown, with no bearing on the verdict. */
    NOT_JUDGED
  }
}
