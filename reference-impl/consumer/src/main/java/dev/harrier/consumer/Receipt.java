package dev.harrier.consumer;

/**
 * How a publish ended.
 *
 * @param id the message's id, under which it is safe to publish it again
 * @param reason why it was not confirmed, or empty
 */
public record Receipt(String id, Status status, String reason) {
  /** What is known of the message. */
  public enum Status {
    /** The broker routed it and took responsibility for it. */
    CONFIRMED,
    /** It is in no queue. */
    REFUSED,
    /** It may or may not be in a queue. */
    UNKNOWN
  }

  /** Whether the broker took responsibility for the message. */
  public boolean isConfirmed() {
    return status == Status.CONFIRMED;
  }

  /**
   * Returns if confirmed, and else throws {@link RefusedException} or {@link UnavailableException}.
   */
  public Receipt orThrow() {
    return switch (status) {
      case CONFIRMED -> this;
      case REFUSED -> throw new RefusedException("message " + id + " was refused: " + reason, null);
      case UNKNOWN ->
          throw new UnavailableException("message " + id + " is unconfirmed: " + reason);
    };
  }
}
