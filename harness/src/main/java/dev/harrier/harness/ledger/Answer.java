package dev.harrier.harness.ledger;

/** The broker's answer to one publish attempt. Stored by ordinal: only append. */
public enum Answer {
  CONFIRMED,
  /** Unroutable: it reached no queue. */
  RETURNED,
  /** Proves nothing: the message may have been enqueued all the same. */
  NACKED,
  /** The exchange had gone. A publish that was sent just before that may have been enqueued. */
  NO_EXCHANGE
}
