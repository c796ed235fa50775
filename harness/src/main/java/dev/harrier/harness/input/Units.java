package dev.harrier.harness.input;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a number with a unit, in any letter case and with or without a space. */
final class Units {
  private static final Pattern AMOUNT =
      Pattern.compile("(-?(?:\\d[\\d_]{0,24}(?:\\.\\d{1,400})?|\\.\\d{1,24}))([^\\d.,].*)?");

  private final String what;
  private final String examples;
  private final Map<String, Long> factors = new HashMap<>();

  Units(String what, String examples) {
    this.what = what;
    this.examples = examples;
  }

  Units with(long factor, String... spellings) {
    for (String spelling : spellings) {
      factors.put(spelling, factor);
    }
    return this;
  }

  record Amount(BigDecimal number, long factor) {
    BigDecimal scaled() {
      return number.multiply(BigDecimal.valueOf(factor));
    }
  }

  Amount read(String text) {
    Matcher matcher = AMOUNT.matcher(text.replaceAll("\\h", " ").strip());
    if (matcher.matches() && matcher.group(2) == null) {
      throw new IllegalArgumentException(text.strip() + " needs a unit, as in " + examples + ".");
    }
    Long factor =
        matcher.matches()
            ? factors.get(matcher.group(2).replace(" ", "").toLowerCase(Locale.ROOT))
            : null;
    if (factor == null) {
      throw new IllegalArgumentException(
          Names.quote(text) + " is not a " + what + ". Write it as in " + examples + ".");
    }
    BigDecimal number = new BigDecimal(matcher.group(1).replace("_", ""));
    if (number.signum() < 0) {
      throw new IllegalArgumentException("a " + what + " cannot be negative, got " + text + ".");
    }
    return new Amount(number, factor);
  }

  static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
