package dev.harrier.reports.summary;

/** What a run showed. */
public enum Verdict implements Spelling {
  PASS,
  FAIL,
  /** The harness cannot know. This never passes CI. */
  INCONCLUSIVE,
  /** The scenario asks for something that this subject does not offer. */
  NOT_APPLICABLE
}
