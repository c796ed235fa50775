package dev.harrier.fleet.control;

import dev.harrier.consumer.internal.support.Secrets;
import java.util.regex.Pattern;

/** Puts a failure in words for an operator. */
public final class ErrorText {
  private static final Pattern CLASS_NAME =
      Pattern.compile("(?:\\b[a-z]\\w*\\.)+[A-Z][\\w$]*(?:Exception|Error)\\b(?:: )?");

  private ErrorText() {}

  /** Its message, with no secret and without the class names that drivers put in. */
  public static String describe(Throwable failure) {
    String message = failure.getMessage() == null ? "" : Secrets.hide(failure.getMessage());
    String plain = withoutClassNames(message);
    return plain.isEmpty() ? "The cause is unknown." : plain;
  }

  static String withoutClassNames(String message) {
    return CLASS_NAME.matcher(message).replaceAll("").replaceFirst("[:\\s]+$", "");
  }
}
