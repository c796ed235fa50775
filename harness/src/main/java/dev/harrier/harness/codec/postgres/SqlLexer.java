package dev.harrier.harness.codec.postgres;

import dev.harrier.harness.codec.postgres.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits SQL into statements and tokens. It accepts any text, as the server will judge it. */
final class SqlLexer {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_\\x80-\\xFF][\\w$\\x80-\\xFF]*+");
  private static final Pattern NUMBER = Pattern.compile("\\$?\\d[\\w.]*+");
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$[\\w\\x80-\\xFF]*+\\$");
  private static final Pattern BLANK = Pattern.compile("\\s++|--[^\\r\\n]*+");

  private final String sql;
  private final Matcher matcher;
  private final List<List<Token>> statements = new ArrayList<>();
  private List<Token> tokens = new ArrayList<>();
  private int position;
  private int depth;

  private SqlLexer(String sql) {
    this.sql = sql;
    this.matcher = BLANK.matcher(sql);
  }

  /** Empty statements are left out, since the server does not answer them. */
  static List<List<Token>> split(String sql) {
    SqlLexer lexer = new SqlLexer(sql);
    while (lexer.position < sql.length()) {
      lexer.readToken();
    }
    lexer.endStatement();
    return lexer.statements;
  }

  private void readToken() {
    char first = sql.charAt(position);
    if (sql.startsWith("/*", position)) {
      skipComment();
    } else if (first == '"') {
      add(Kind.QUOTED_NAME, readQuoted(false));
    } else if (first == '\'' || sql.regionMatches(true, position, "E'", 0, 2)) {
      boolean backslashEscapes = first != '\'';
      position += backslashEscapes ? 1 : 0;
      readQuoted(backslashEscapes);
      add(Kind.LITERAL, "");
    } else if (read(WORD)) {
      add(Kind.WORD, matcher.group().toLowerCase(Locale.ROOT));
    } else if (read(NUMBER)) {
      add(Kind.LITERAL, "");
    } else if (read(DOLLAR_QUOTE)) {
      int end = sql.indexOf(matcher.group(), position);
      position = end < 0 ? sql.length() : end + matcher.group().length();
      add(Kind.LITERAL, "");
    } else if (!read(BLANK)) {
      position++;
      readSymbol(first);
    }
  }

  private void readSymbol(char symbol) {
    if (symbol == ';' && depth == 0) {
      endStatement();
      return;
    }
    depth -= symbol == ')' && depth > 0 ? 1 : 0;
    add(Kind.SYMBOL, String.valueOf(symbol));
    depth += symbol == '(' ? 1 : 0;
  }

  private boolean read(Pattern pattern) {
    boolean found = matcher.usePattern(pattern).region(position, sql.length()).lookingAt();
    position = found ? matcher.end() : position;
    return found;
  }

  private String readQuoted(boolean backslashEscapes) {
    char quote = sql.charAt(position++);
    int start = position;
    while (position < sql.length()) {
      char next = sql.charAt(position++);
      boolean doubled = next == quote && position < sql.length() && sql.charAt(position) == quote;
      if (doubled || (backslashEscapes && next == '\\')) {
        position++;
      } else if (next == quote) {
        return sql.substring(start, position - 1);
      }
    }
    return "";
  }

  private void skipComment() {
    int open = 0;
    do {
      int change = sql.startsWith("/*", position) ? 1 : sql.startsWith("*/", position) ? -1 : 0;
      open += change;
      position += change == 0 ? 1 : 2;
    } while (open > 0 && position < sql.length());
  }

  private void add(Kind kind, String text) {
    tokens.add(new Token(kind, text, depth));
  }

  private void endStatement() {
    if (!tokens.isEmpty()) {
      statements.add(tokens);
      tokens = new ArrayList<>();
    }
  }
}
