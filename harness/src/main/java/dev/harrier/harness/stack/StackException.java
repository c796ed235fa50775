package dev.harrier.harness.stack;

/**
 * A call to a running stack failed, passed its deadline or was interrupted. After an interruption
 * the thread's interrupt flag is set.
 */
public final class StackException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StackException(String message) {
    super(message);
  }

  public StackException(String message, Throwable cause) {
    super(message, cause);
  }

  public static StackException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new StackException("interrupted", cause);
  }
}
