package dev.harrier.harness.subject;

import java.util.Locale;

/** What a message asks of the handler. */
public enum MessageKind {
  /** Succeeds. */
  OK,
  /** Fails every time. */
  POISON,
  /** Fails at first, and succeeds on a later attempt. */
  FLAKY,
  /** Makes the process die, every time. */
  KILLER;

  private final String text = name().toLowerCase(Locale.ROOT);

  /** The value of {@code ${kind}}. */
  public String text() {
    return text;
  }
}
