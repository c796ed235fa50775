package dev.harrier.consumer;

/** Thrown by a handler, alone or as a cause, to park the message at once. */
public class DoNotRetryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The reason is stored with the parked message. */
  public DoNotRetryException(String reason) {
    super(reason);
  }

  /** The reason is stored with the parked message. */
  public DoNotRetryException(String reason, Throwable cause) {
    super(reason, cause);
  }
}
