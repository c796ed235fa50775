package dev.harrier.harness.input;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bytes a second: {@code 200KB/s}. */
public record Bandwidth(Size perSecond) {
  private static final Pattern PER_SECOND = Pattern.compile("(?i)\\h*/\\h*s(ec|econd)?\\h*$");

  public static Bandwidth parse(String text) {
    Matcher unit = PER_SECOND.matcher(text);
    if (!unit.find()) {
      throw new IllegalArgumentException(
          Names.quote(text) + " is not a bandwidth. Write it as in 200KB/s or 1MB/s.");
    }
    return new Bandwidth(Size.parse(text.substring(0, unit.start())));
  }

  @Override
  public String toString() {
    return perSecond + "/s";
  }
}
