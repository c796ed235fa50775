package dev.harrier.harness.ledger;

/** What a message asks of the handler. Stored by ordinal: only append. */
public enum Kind {
  OK,
  POISON,
  FLAKY,
  KILLER;

  /** Whether the handler can never finish it, so that it must have no effect and may be parked. */
  public boolean alwaysFails() {
    return this == POISON || this == KILLER;
  }
}
