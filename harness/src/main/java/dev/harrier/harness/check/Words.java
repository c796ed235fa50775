package dev.harrier.harness.check;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as the verdict's sentences spell them. */
public final class Words {
  private Words() {}

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Three significant digits, in milliseconds below a second. */
  public static String time(long micros) {
    BigDecimal rounded = BigDecimal.valueOf(micros).round(new MathContext(3));
    boolean seconds = rounded.abs().longValue() >= 1_000_000;
    return rounded.movePointLeft(seconds ? 6 : 3).stripTrailingZeros().toPlainString()
        + (seconds ? " s" : " ms");
  }

  static String atMost(long limit) {
    return limit == 0 ? "0" : "at most " + number(limit);
  }
}
