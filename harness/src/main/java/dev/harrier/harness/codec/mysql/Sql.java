package dev.harrier.harness.codec.mysql;

import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.postgres.SqlLabels;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the codec needs to know of a text in MySQL's dialect.
 *
 * @param label empty if it is no step of a handler
 * @param parameters how many question marks it has
 */
record Sql(String label, int parameters) {
  /** A text, a quoted name, the start of a comment that the server runs, or any other comment. */
  private static final Pattern DIALECT =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]++|\\\\.?)*+'?|\"(?:[^\"\\\\]++|\\\\.?)*+\"?|`[^`]*+`?"
              + "|/\\*M?!\\d*+|/\\*.*?(?:\\*/|\\z)|\\*/|(?:#|--(?=\\s))[^\\n]*+");

  /** Words that do not change what a statement is called, and what drivers select as a probe. */
  private static final Pattern IGNORED =
      Pattern.compile(
          "(?i)\\b(?:ignore|low_priority|high_priority|delayed|from\\s++dual)\\b(?!\")"
              + "|\\b(?:database|schema|connection_id)\\(\\)"
              + "|^\\s*+(?:set\\s++statement\\b.*?\\bfor\\b|use\\b.*+)",
          Pattern.DOTALL);

  private static final Pattern REPLACE = Pattern.compile("(?i)^\\s*+replace\\b");

  static Sql read(String text, Labels labels) {
    String standard = DIALECT.matcher(text).replaceAll(Sql::toStandard);
    Set<String> parts = new LinkedHashSet<>();
    for (String written : standard.split(";", -1)) {
      String statement = IGNORED.matcher(written).replaceAll(" ");
      Matcher replace = REPLACE.matcher(statement);
      boolean replaces = replace.find();
      for (String label : SqlLabels.of(replace.replaceFirst("insert"), labels)) {
        parts.add(replaces ? label.replaceFirst("INSERT", "REPLACE") : label);
      }
    }
    parts.remove("");
    return new Sql(
        Labels.shorten(String.join("; ", parts), Labels.LONGEST),
        (int) standard.chars().filter(each -> each == '?').count());
  }

  private static String toStandard(MatchResult found) {
    return switch (found.group().charAt(0)) {
      case '\'', '"' -> " '' ";
      case '`' -> Matcher.quoteReplacement('"' + found.group().replaceAll("[`\";?]", "") + '"');
      default -> " ";
    };
  }
}
