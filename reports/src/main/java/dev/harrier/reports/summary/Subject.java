package dev.harrier.reports.summary;

/** The consumer under test, and what it promises about its effects. */
public record Subject(String name, Promise promise) {
  /** How often a message may take effect. */
  public enum Promise implements Spelling {
    EXACTLY_ONCE,
    AT_LEAST_ONCE
  }
}
