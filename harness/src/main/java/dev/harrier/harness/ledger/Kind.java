package dev.harrier.harness.ledger;

/** What a message asks of the handler. Stored by ordinal: only append. */
public enum Kind {
  OK,
  POISON,
  FLAKY
}
