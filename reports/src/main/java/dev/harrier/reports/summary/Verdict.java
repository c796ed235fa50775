package dev.harrier.reports.summary;

import com.fasterxml.jackson.annotation.JsonValue;

/** What a run showed. */
public enum Verdict {
  PASS,
  FAIL,
  /** The harness cannot know. This never passes CI. */
  INCONCLUSIVE,
  /** The scenario asks for something that this subject does not offer. */
  NOT_APPLICABLE;

  @JsonValue
  public String text() {
    return Spelling.of(this);
  }
}
