package dev.harrier.harness.subject;

/** What message ids look like. */
public enum IdForm {
  TEXT,
  UUID,
  INTEGER
}
