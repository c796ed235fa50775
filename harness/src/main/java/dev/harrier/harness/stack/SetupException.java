package dev.harrier.harness.stack;

/** The stack cannot be had or used as asked. The message names the cause and the remedy. */
public final class SetupException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public SetupException(String message) {
    super(message);
  }

  public SetupException(String message, Throwable cause) {
    super(message, cause);
  }
}
