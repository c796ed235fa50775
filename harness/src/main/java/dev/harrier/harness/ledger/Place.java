package dev.harrier.harness.ledger;

/** Where a message was found after the subjects had stopped. Stored by ordinal: only append. */
public enum Place {
  /** In a work or delay queue. */
  WAITING,
  PARKED,
  /** In a parking queue, having outlived its TTL in a work queue. */
  EXPIRED
}
