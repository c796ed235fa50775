package dev.harrier.harness.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Pattern;

/** A URL's percent-encoding, in which a plus sign is itself and not a space. */
public final class UrlText {
  private static final Pattern BARE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

  private UrlText() {}

  /** Empty if a percent sign lacks its two digits. */
  public static Optional<String> decode(String text) {
    return BARE_PERCENT.matcher(text).find()
        ? Optional.empty()
        : Optional.of(URLDecoder.decode(text.replace("+", "%2B"), UTF_8));
  }
}
