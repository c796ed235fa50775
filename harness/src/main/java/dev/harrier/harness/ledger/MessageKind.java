package dev.harrier.harness.ledger;

import java.util.Locale;

/** What a message asks of the handler. Stored by ordinal: only append. */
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

  /** Whether the handler can never finish it, so that it must have no effect and may be parked. */
  public boolean alwaysFails() {
    return this == POISON || this == KILLER;
  }
}
