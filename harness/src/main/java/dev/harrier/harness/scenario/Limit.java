package dev.harrier.harness.scenario;

import dev.harrier.harness.input.Names;
import java.util.OptionalLong;

/** The most that a count may be: a number, or {@code any}. */
public record Limit(OptionalLong most) {
  public static Limit parse(String text) {
    if (Names.same(text, "any")) {
      return new Limit(OptionalLong.empty());
    }
    if (!text.strip().matches("\\d{1,18}")) {
      throw new IllegalArgumentException("a limit is a whole number, such as 0, or \"any\".");
    }
    return new Limit(OptionalLong.of(Long.parseLong(text.strip())));
  }

  @Override
  public String toString() {
    return most.isPresent() ? Long.toString(most.getAsLong()) : "any";
  }
}
