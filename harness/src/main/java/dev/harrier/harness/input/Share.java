package dev.harrier.harness.input;

import java.math.BigDecimal;

/** A part of a whole, from {@code 0%} to {@code 100%}. */
public record Share(double fraction) {
  private static final Units UNITS = new Units("share", "5% or 0.1%").with(1, "%");

  public Share {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new IllegalArgumentException("a share must be from 0% to 100%.");
    }
  }

  public static Share parse(String text) {
    return new Share(UNITS.read(text).number().movePointLeft(2).doubleValue());
  }

  @Override
  public String toString() {
    return Units.plain(BigDecimal.valueOf(fraction).movePointRight(2)) + "%";
  }
}
