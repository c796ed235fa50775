package dev.harrier.harness.ledger;

/** How a delivery ended, as the relay saw it. Stored by ordinal: only append. */
public enum Settlement {
  ACKED,
  REQUEUED,
  REJECTED,
  /** Settled by the broker as it sent the message. */
  AUTO_ACKED,
  /** The subject settled it on a dropped connection, so the broker never heard. */
  SWALLOWED,
  /** The relay withheld the ack for an aimed fault. */
  WITHHELD,
  /** A request got an error, or no reply. */
  FAILED;

  /** Whether the broker was told that the message is done. */
  public boolean acknowledges() {
    return this == ACKED || this == AUTO_ACKED;
  }

  /** Whether the broker was told that the subject has finished with this copy. */
  public boolean completes() {
    return acknowledges() || this == REJECTED;
  }
}
