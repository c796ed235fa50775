package dev.harrier.reports.format;

import dev.harrier.reports.summary.Spelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The one spelling of each kind of figure. An absent figure is a dash. */
public final class Format {
  public static final String ABSENT = "–";

  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Format() {}

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** A count to which some more cases may belong. */
  public static String atLeast(long proved, long possiblyMore) {
    if (possiblyMore == 0) {
      return count(proved);
    }
    return proved == 0 ? "unknown" : count(proved) + " or more";
  }

  /** The sentence for messages that are neither found nor proved lost. */
  public static String unaccounted(long count) {
    return "The fate of " + counted(count, "confirmed message") + " is unknown.";
  }

  /** Such as {@code 1 run} or {@code 3 runs}. */
  public static String counted(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String micros(@Nullable Long micros) {
    return micros == null ? ABSENT : millis(micros / 1000.0);
  }

  public static String millis(@Nullable Number millis) {
    if (millis == null) {
      return ABSENT;
    }
    double value = millis.doubleValue();
    return Math.abs(value) < 999.5 ? number(value) + " ms" : number(value / 1000) + " s";
  }

  /** A moment of the run, to the millisecond. */
  public static String moment(long millis) {
    return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s";
  }

  public static String rate(double perSecond) {
    return Double.isFinite(perSecond) ? number(perSecond) + "/s" : ABSENT;
  }

  /** A relative change with its sign; past tenfold, a factor is easier to read. */
  public static String change(double fraction) {
    if (fraction >= 9) {
      return "×" + number(1 + fraction);
    }
    long tenths = Math.round(fraction * 1000);
    double percent = Math.abs(tenths) < 100 ? tenths / 10.0 : Math.round(fraction * 100);
    return (tenths > 0 ? "+" : "") + number(percent) + "%";
  }

  /** Three significant digits, or every whole one if there are more. */
  public static String number(double value) {
    return Math.abs(value) >= 100
        ? count(Math.round(value))
        : BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  public static String gibibytes(long bytes) {
    return number(Math.round(bytes * 10.0 / (1 << 30)) / 10.0) + " GiB";
  }

  /** A stored name such as {@code not-judged}, as words. */
  public static String words(Enum<?> constant) {
    return Spelling.of(constant).replace('-', ' ');
  }

  /** Such as {@code a, b and c}. */
  public static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** Text on one line, with nothing that a terminal would obey. */
  public static String oneLine(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
  }
}
