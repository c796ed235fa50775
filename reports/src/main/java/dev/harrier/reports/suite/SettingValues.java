package dev.harrier.reports.suite;

import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Orders the values of one setting, which a summary stores as the user wrote them. */
final class SettingValues {
  /**
   * Smallest first, whatever their units. Words that are no amount come last, by their spelling.
   */
  static final Comparator<String> BY_SIZE =
      Comparator.comparingDouble(SettingValues::size).thenComparing(Comparator.naturalOrder());

  private static final Pattern AMOUNT = Pattern.compile("(\\d*\\.?\\d+)(\\p{L}*)(?:/(\\p{L}+))?");

  private SettingValues() {}

  /**
   * In seconds, bytes or plain numbers, or in those for each second. A range has its first end's.
   */
  private static double size(String value) {
    Matcher amount = AMOUNT.matcher(value.replaceAll("[\\h_]", "").toLowerCase(Locale.ROOT));
    if (!amount.lookingAt()) {
      return Double.POSITIVE_INFINITY;
    }
    double size = Double.parseDouble(amount.group(1)) * factor(amount.group(2));
    return amount.group(3) == null ? size : size / factor(amount.group(3));
  }

  private static double factor(String unit) {
    return switch (unit) {
      case "ns" -> 1e-9;
      case "us", "µs", "μs" -> 1e-6;
      case "ms", "msec", "millis", "millisecond", "milliseconds" -> 1e-3;
      case "m", "min", "mins", "minute", "minutes" -> 60;
      case "h", "hour", "hours" -> 3_600;
      case "d", "day", "days" -> 86_400;
      case "kb" -> 1e3;
      case "mb" -> 1e6;
      case "gb" -> 1e9;
      case "kib" -> 1 << 10;
      case "mib" -> 1 << 20;
      case "gib" -> 1 << 30;
      default -> 1;
    };
  }
}
