package dev.harrier.reports.format;

import dev.harrier.reports.summary.Spelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Figures as text, spelt alike in verdicts, pages and the terminal. An absent figure is a dash. */
public final class Words {
  public static final String ABSENT = "–";

  private static final MathContext THREE_DIGITS = new MathContext(3);

  /** Control characters, and those that reverse the direction of text. */
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n\\t]]");

  private Words() {}

  public static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** An upper limit on a count. */
  public static String atMost(long limit) {
    return limit == 0 ? "0" : "at most " + number(limit);
  }

  /** A count that may be too low, such as {@code 3 or more}. An uncertain 0 is {@code unknown}. */
  public static String atLeast(long proved, long possiblyMore) {
    if (possiblyMore == 0) {
      return number(proved);
    }
    return proved == 0 ? "unknown" : number(proved) + " or more";
  }

  /** The sentence for messages that are neither found nor proved lost. */
  public static String unaccounted(long count) {
    return "Harrier cannot tell what became of " + count(count, "confirmed message") + ".";
  }

  /** Such as {@code 1 run} or {@code 3 runs}. */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Three significant digits, in milliseconds below a second. */
  public static String time(@Nullable Long micros) {
    return micros == null ? ABSENT : millis(micros / 1000.0);
  }

  public static String millis(@Nullable Number millis) {
    if (millis == null) {
      return ABSENT;
    }
    double value = millis.doubleValue();
    return Math.abs(value) < 999.5 ? decimal(value) + " ms" : decimal(value / 1000) + " s";
  }

  /** A moment of the run, to the millisecond. */
  public static String moment(long millis) {
    return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s";
  }

  public static String rate(double perSecond) {
    return Double.isFinite(perSecond) ? decimal(perSecond) + "/s" : ABSENT;
  }

  /** A relative change with its sign; past tenfold, a factor is easier to read. */
  public static String change(double fraction) {
    if (fraction >= 9) {
      return "×" + decimal(1 + fraction);
    }
    long tenths = Math.round(fraction * 1000);
    double percent = Math.abs(tenths) < 100 ? tenths / 10.0 : Math.round(fraction * 100);
    return (tenths > 0 ? "+" : "") + decimal(percent) + "%";
  }

  /** Three significant digits, or every whole one if there are more. */
  public static String decimal(double value) {
    return Math.abs(value) >= 100
        ? number(Math.round(value))
        : BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString();
  }

  public static String gibibytes(long bytes) {
    return decimal(Math.round(bytes * 10.0 / (1 << 30)) / 10.0) + " GiB";
  }

  /** A stored name such as {@code not-judged}, as words. */
  public static String nameOf(Enum<?> constant) {
    return Spelling.of(constant).replace('-', ' ');
  }

  /** Such as {@code a, b and c}. */
  public static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /**
   * The text with a question mark for each character that a terminal would obey instead of showing.
   * Line feeds and tabs stay, and carriage returns are left out.
   */
  public static String printable(String text) {
    return CONTROL.matcher(text.replace("\r", "")).replaceAll("?");
  }

  /** Text on one line, with nothing that a terminal would obey. */
  public static String oneLine(String text) {
    return printable(text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "));
  }

  /** The text in double quotes. */
  public static String quote(String text) {
    return '"' + text + '"';
  }
}
