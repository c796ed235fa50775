package dev.harrier.consumer.internal.support;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps passwords out of text that others wrote, such as a driver's errors. */
public final class Secrets {
  /**
   * A URL's login, a password in a URL's query or a connection string, and a Redis server's echo of
   * a login that it lacks. A password in braces or quotes may contain spaces.
   */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?<=://)\\S*(?=@)"
              + "|(?<=(?i:password|passwd|pwd) ?= ?)(?:\\{[^}]*}|'[^']*'|\"[^\"]*\"|[^&\\s])[^&\\s]*"
              + "|(?<=AUTH., with args beginning with: ).*");

  private Secrets() {}

  public static String hide(String text) {
    return SECRET.matcher(text).replaceAll("***");
  }

  /** The failure, if it can be a cause: a stack trace prints each message in the chain. */
  public static @Nullable Throwable ifHarmless(Throwable failure) {
    return Causes.of(failure, Throwable.class).anyMatch(e -> SECRET.matcher(e.toString()).find())
        ? null
        : failure;
  }
}
