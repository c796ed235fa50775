package dev.harrier.harness.input;

/** Something the user wrote cannot be used. The message is complete and ready to print. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
