package dev.harrier.harness.compose;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a subject file as a person would: with comments, and with quotes only where needed. */
final class DraftText {
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?!(?i)null$)(?:--?)?(?:[\\w/.]|\\$\\{[\\w.]++})(?:[\\w/.=-]|:(?!$)|\\$\\{[\\w.]++})*+");

  private final StringBuilder text = new StringBuilder();

  static String scalar(String value) {
    if (PLAIN.matcher(value).matches()) {
      return value;
    }
    var options = new DumperOptions();
    options.setDefaultScalarStyle(DumperOptions.ScalarStyle.DOUBLE_QUOTED);
    options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    options.setSplitLines(false);
    return new Yaml(options).dump(value).strip();
  }

  static String list(List<String> values) {
    return values.stream().map(DraftText::scalar).collect(Collectors.joining(", ", "[", "]"));
  }

  void line(String line) {
    text.append(line).append('\n');
  }

  /** The values are YAML already. An empty mapping is left out. */
  void mapping(String key, Map<String, String> entries) {
    if (!entries.isEmpty()) {
      line(key + ":");
      entries.forEach((name, value) -> line("  " + scalar(name) + ": " + value));
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
