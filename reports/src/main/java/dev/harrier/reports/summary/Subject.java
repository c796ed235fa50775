package dev.harrier.reports.summary;

import com.fasterxml.jackson.annotation.JsonValue;

/** The consumer under test, and what it promises about its effects. */
public record Subject(String name, Promise promise) {
  /** How often a message may take effect. */
  public enum Promise {
    EXACTLY_ONCE,
    AT_LEAST_ONCE;

    @JsonValue
    public String text() {
      return Spelling.of(this);
    }
  }
}
