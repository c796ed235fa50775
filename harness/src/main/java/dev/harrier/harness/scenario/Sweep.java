package dev.harrier.harness.scenario;

import dev.harrier.harness.input.InvalidKey;
import java.util.List;
import java.util.Locale;

/**
 * Runs a scenario once for each value of one setting.
 *
 * @param setting a key as {@code --set} takes it, such as {@code load.rate}
 */
public record Sweep(String setting, List<String> values) {
  private static final int MOST_VALUES = 100;
  private static final int LONGEST_VALUE = 100;

  public Sweep {
    if (!setting.matches("[\\w.-]+") || setting.matches("(?i)name|sweep.*")) {
      throw new InvalidKey("setting", "must be a key such as consumers or load.rate.");
    }
    if (values.isEmpty()
        || values.size() > MOST_VALUES
        || values.stream().map(Sweep::label).distinct().count() < values.size()) {
      throw new InvalidKey("values", "must be 1 to " + MOST_VALUES + " different values.");
    }
    if (values.stream().anyMatch(value -> value.length() > LONGEST_VALUE)) {
      throw new InvalidKey(
          "values",
          "become part of folders' names, so each may have " + LONGEST_VALUE + " characters.");
    }
  }

  /** The override that leaves only this value, which makes a sweep one of its points. */
  public static String narrowedTo(String value) {
    return "sweep.values=['" + value.replace("'", "''") + "']";
  }

  /** A value as part of a folder's name. */
  public static String label(String value) {
    return value.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9.]+", "_");
  }
}
