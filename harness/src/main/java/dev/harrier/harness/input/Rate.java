package dev.harrier.harness.input;

import java.math.BigDecimal;

/** Events a second, from 0 to a million: {@code 500/s}, {@code 30/min}. */
public record Rate(double perSecond) {
  private static final int MAX_PER_SECOND = 1_000_000;
  private static final Units UNITS =
      new Units("rate", "500/s or 30/min")
          .with(1, "/s", "/sec", "/second", "msg/s")
          .with(60, "/m", "/min", "/minute")
          .with(3_600, "/h", "/hour");

  public Rate {
    if (!(perSecond >= 0 && perSecond <= MAX_PER_SECOND)) {
      throw new IllegalArgumentException("a rate must be from 0/s to " + MAX_PER_SECOND + "/s.");
    }
  }

  public static Rate parse(String text) {
    Units.Amount amount = UNITS.read(text);
    return new Rate(amount.number().doubleValue() / amount.factor());
  }

  @Override
  public String toString() {
    return Units.plain(BigDecimal.valueOf(perSecond)) + "/s";
  }
}
