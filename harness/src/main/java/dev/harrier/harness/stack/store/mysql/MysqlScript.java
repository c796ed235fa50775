package dev.harrier.harness.stack.store.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a schema file into statements, as the mysql client does. */
final class MysqlScript {
  /** A text in single or double quotes. */
  static final String TEXT = "'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"";

  /** The server runs what is in a comment that starts with "!" or "M!", so that is no comment. */
  private static final Pattern COMMENT =
      Pattern.compile("(?:#|--(?=\\s|$))[^\\n]*+|/\\*(?!M?!).*?\\*/", Pattern.DOTALL);

  private static final Pattern QUOTED = Pattern.compile(TEXT + "|`[^`]*+`", Pattern.DOTALL);
  private static final Pattern DELIMITER = Pattern.compile("(?i)delimiter[ \\t]++(\\S++)");

  /** A dump names the owner of each view and trigger, which only an administrator may do. */
  private static final Pattern DEFINER = Pattern.compile("DEFINER=`[^`]*+`@`[^`]*+`");

  private MysqlScript() {}

  static List<String> statements(String script) {
    List<String> statements = new ArrayList<>();
    StringBuilder statement = new StringBuilder();
    Matcher matcher = QUOTED.matcher(script);
    String delimiter = ";";
    int at = 0;
    while (at < script.length()) {
      matcher.region(at, script.length());
      if (statement.isEmpty() && Character.isWhitespace(script.charAt(at))) {
        at++;
      } else if (statement.isEmpty() && matcher.usePattern(DELIMITER).lookingAt()) {
        delimiter = matcher.group(1);
        at = matcher.end();
      } else if (script.startsWith(delimiter, at)) {
        statements.add(statement.toString().strip());
        statement.setLength(0);
        at += delimiter.length();
      } else if (matcher.usePattern(QUOTED).lookingAt()) {
        statement.append(matcher.group());
        at = matcher.end();
      } else if (matcher.usePattern(COMMENT).lookingAt()
          || matcher.usePattern(DEFINER).lookingAt()) {
        statement.append(statement.isEmpty() ? "" : " ");
        at = matcher.end();
      } else {
        statement.append(script.charAt(at++));
      }
    }
    statements.add(statement.toString().strip());
    return statements.stream().filter(sql -> !sql.isEmpty()).toList();
  }
}
