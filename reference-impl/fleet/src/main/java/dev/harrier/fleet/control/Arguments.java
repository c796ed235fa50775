package dev.harrier.fleet.control;

/** Checks what an operator gave the tool. */
public final class Arguments {
  private Arguments() {}

  /** Throws {@link IllegalArgumentException}, which the tool reports as bad input. */
  public static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
