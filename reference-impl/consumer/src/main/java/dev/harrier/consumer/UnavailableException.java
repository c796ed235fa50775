package dev.harrier.consumer;

import org.jspecify.annotations.Nullable;

/**
 * A server did not answer. A handler may throw it too: the consumer then keeps the message, waits
 * and runs the handler again, and no retry is used up.
 */
public class UnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Names what is unavailable. */
  public UnavailableException(String message) {
    super(message);
  }

  /** Names what is unavailable. */
  public UnavailableException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
