package dev.harrier.harness.codec.postgres;

import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.postgres.Statement.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Names one statement by its verb and its table. */
final class StatementParser {
  private static final Token NOTHING = new Token(Token.Kind.LITERAL, "", 0);
  private static final Set<String> WRITES = Set.of("insert", "update", "delete", "merge");
  private static final Set<String> BEFORE_TABLE =
      Set.of("into", "from", "table", "only", "lateral");
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_]+\\d?");

  /** What drivers and pools select from or call, to test, reset or learn about a connection. */
  private static final Pattern PROBE =
      Pattern.compile(
          "(?:pg_catalog\\.)?(?:version|now|current_(?:schema|database|setting)|set_config|pg_type"
              + "|pg_backend_pid|pg_is_in_recovery|pg_advisory_unlock_all)");

  /** Words that a parenthesis may follow, and that do not say what a statement does. */
  private static final Set<String> NOT_CALLS =
      Set.of("select", "cast", "coalesce", "exists", "not", "and", "or", "in", "as", "varchar");

  private final List<Token> tokens;
  private final Labels labels;

  private StatementParser(List<Token> tokens, Labels labels) {
    this.tokens = tokens;
    this.labels = labels;
  }

  static List<Statement> parse(String sql, Labels labels) {
    return SqlLexer.split(sql).stream()
        .map(tokens -> new StatementParser(tokens, labels).statement())
        .toList();
  }

  private Statement statement() {
    return switch (syntax(0)) {
      case "begin", "start" -> new Statement(Kind.BEGIN, "");
      case "commit", "end" -> end("COMMIT");
      case "rollback", "abort" -> end("ROLLBACK");
      case "set", "reset", "show", "discard", "deallocate", "listen", "unlisten", "close" ->
          Statement.HOUSEKEEPING;
      case "prepare" ->
          syntax(1).equals("transaction") && !token(2).isName()
              ? new Statement(Kind.END, "PREPARE TRANSACTION")
              : new Statement(Kind.PREPARE, label(find("as") + 1), token(1).text());
      case "execute" -> new Statement(Kind.EXECUTE, "", token(1).text());
      case "copy" ->
          new Statement(
              syntax(find("from") + 1).equals("stdin") ? Kind.COPY_FROM_CLIENT : Kind.OTHER,
              withName("COPY", 1));
      default -> new Statement(Kind.OTHER, label(0));
    };
  }

  private Statement end(String verb) {
    if (find("to") < tokens.size()) {
      return new Statement(Kind.OTHER, "ROLLBACK TO SAVEPOINT");
    }
    if (syntax(1).equals("prepared")) {
      return new Statement(Kind.OTHER, verb + " PREPARED");
    }
    boolean chain = syntax(find("and") + 1).equals("chain");
    return new Statement(chain ? Kind.END_AND_CHAIN : Kind.END, verb);
  }

  private String label(int at) {
    String verb = syntax(at).toUpperCase(Locale.ROOT);
    return switch (verb) {
      case "INSERT", "MERGE" -> withName(verb + " INTO", at + 1);
      case "DELETE" -> withName("DELETE FROM", at + 1);
      case "UPDATE", "CALL", "LOCK", "TRUNCATE", "NOTIFY" -> withName(verb, at + 1);
      case "SELECT", "VALUES", "(" -> select(at);
      case "WITH" -> with(at);
      case "RELEASE" -> "RELEASE SAVEPOINT";
      default -> verb.matches("[A-Z]{1,20}") ? verb : "SQL";
    };
  }

  /** A statement within a WITH follows a parenthesis, unlike the UPDATE of FOR UPDATE. */
  private String with(int at) {
    Set<String> writes = new LinkedHashSet<>();
    for (int i = at + 1; i < tokens.size(); i++) {
      if (WRITES.contains(syntax(i))
          && token(i + 1).isName()
          && syntax(i - 1).equals(token(i).depth() == 0 ? ")" : "(")) {
        writes.add(label(i));
      }
    }
    return writes.isEmpty() ? select(at) : String.join("; ", writes);
  }

  private String select(int at) {
    int source = firstSource(at);
    if (source < tokens.size()) {
      return PROBE.matcher(name(source)).matches()
          ? ""
          : withName("SELECT FROM", source) + lockingClause(at);
    }
    for (int i = at; i < tokens.size(); i++) {
      if (token(i).isName()
          && syntax(i + 1).equals("(")
          && !NOT_CALLS.contains(syntax(i))
          && !PROBE.matcher(token(i).text()).matches()) {
        return withName("SELECT", i);
      }
    }
    return "";
  }

  /** Where the first table is named. The FROM of EXTRACT or IS DISTINCT FROM names none. */
  private int firstSource(int at) {
    Set<Integer> selectDepths = new LinkedHashSet<>();
    for (int i = at; i < tokens.size(); i++) {
      int depth = token(i).depth();
      if (syntax(i).equals("select")) {
        selectDepths.add(depth);
      } else if (syntax(i).equals(")")) {
        selectDepths.remove(depth + 1);
      } else if (syntax(i).equals("from")
          && selectDepths.contains(depth)
          && !syntax(i - 1).equals("distinct")
          && token(i + 1).isName()) {
        return i + 1;
      }
    }
    return tokens.size();
  }

  private String lockingClause(int at) {
    for (int i = at; i < tokens.size(); i++) {
      if (syntax(i).equals("for")) {
        switch (syntax(i + 1)) {
          case "update", "no" -> {
            return " FOR UPDATE";
          }
          case "share", "key" -> {
            return " FOR SHARE";
          }
          default -> {}
        }
      }
    }
    return "";
  }

  private String withName(String verb, int at) {
    String name = name(at);
    // A table may well be called t1, which as part of a key would be masked.
    boolean plain = PLAIN_NAME.matcher(name).matches();
    return (verb + " " + (plain ? name : labels.mask(name))).strip();
  }

  private String name(int from) {
    int at = from;
    while (BEFORE_TABLE.contains(syntax(at))) {
      at++;
    }
    StringBuilder name = new StringBuilder(token(at).isName() ? token(at).text() : "");
    for (; syntax(at + 1).equals(".") && token(at + 2).isName(); at += 2) {
      name.append('.').append(token(at + 2).text());
    }
    return name.toString();
  }

  /** The index of the keyword outside all parentheses, or the number of tokens. */
  private int find(String keyword) {
    int at = 0;
    while (at < tokens.size() && !(token(at).depth() == 0 && syntax(at).equals(keyword))) {
      at++;
    }
    return at;
  }

  private String syntax(int index) {
    return token(index).syntax();
  }

  private Token token(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : NOTHING;
  }
}
