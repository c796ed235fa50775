package dev.harrier.harness.effect;

import dev.harrier.harness.stack.SqlSpace;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides whether a query lists its rows in the order in which they were written. An order by
 * anything that comes from the message would look right whatever the service did, and an order by a
 * transaction's time would shuffle the rows of one batch.
 */
final class SqlOrder {
  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile("(?s)'[^']*+'|--[^\\n]*+|/\\*.*?\\*/");
  private static final Pattern BRACKETS = Pattern.compile("\\([^()]*+\\)");
  private static final Pattern ORDER_BY = Pattern.compile("(?is)\\border\\s++by\\s++(.*)");
  private static final Pattern ONE_COLUMN =
      Pattern.compile("(?i)(?:[\\w\"`]++\\.)*+[\"`]?+(\\w++)[\"`]?+(?:\\s++asc)?+\\s*+");
  private static final Pattern RISES_WITH_EACH_ROW =
      Pattern.compile("(?i)(nextval|clock_timestamp)\\(.*");

  private static final Pattern WHOLE_TABLE =
      Pattern.compile(
          "(?is)\\s*+select\\b(?:(?!\\bfrom\\b).){1,500}+from\\s++[\\w\"`.]++(?:\\s++as)?+(?:\\s++(?!order\\b)\\w++)?+\\s++order\\s++by\\b.*");

  private SqlOrder() {}

  /** Whether the query has no filter and no join, so that each insert is an effect. */
  static boolean listsOneWholeTable(String query) {
    return WHOLE_TABLE.matcher(QUOTED_OR_COMMENT.matcher(query).replaceAll(" ")).matches();
  }

  /** What follows the query's own ORDER BY. One in brackets does not order the result. */
  static Optional<String> clauseOf(String query) {
    String outer = QUOTED_OR_COMMENT.matcher(query).replaceAll(" ");
    for (String before = ""; !before.equals(outer); ) {
      before = outer;
      outer = BRACKETS.matcher(outer).replaceAll(" [] ");
    }
    Matcher clause = ORDER_BY.matcher(outer);
    return clause.find() ? Optional.of(clause.group(1)) : Optional.empty();
  }

  /** Whether the clause names one column, whose value the database makes higher for each row. */
  static boolean followsWrites(
      SqlSpace database, Connection connection, String query, String clause) throws SQLException {
    Matcher column = ONE_COLUMN.matcher(clause);
    if (!column.matches()) {
      return false;
    }
    try (Statement statement = connection.createStatement()) {
      statement.setMaxRows(1);
      ResultSetMetaData result = statement.executeQuery(query).getMetaData();
      for (int i = 1; i <= result.getColumnCount(); i++) {
        // The clause means a column of the result, if one has that name, before one of a table.
        boolean renamed =
            Pattern.compile("(?i)\\bas\\s++[\"`]?" + column.group(1) + "\\b").matcher(query).find();
        if (result.getColumnLabel(i).equalsIgnoreCase(column.group(1)) && (i == 1 || renamed)) {
          return false;
        }
      }
    }
    return isGenerated(database, connection, query, column.group(1));
  }

  /** Only one table of the query may have the column, since two tables count up apart. */
  private static boolean isGenerated(
      SqlSpace database, Connection connection, String query, String name) throws SQLException {
    List<String> words = List.of(query.toLowerCase(Locale.ROOT).split("\\W+"));
    boolean found = false;
    try (ResultSet columns =
        connection.getMetaData().getColumns(connection.getCatalog(), null, "%", "%")) {
      while (columns.next()) {
        if (columns.getString("COLUMN_NAME").equalsIgnoreCase(name)
            && words.contains(columns.getString("TABLE_NAME").toLowerCase(Locale.ROOT))) {
          if (!"YES".equals(columns.getString("IS_AUTOINCREMENT"))
              && !RISES_WITH_EACH_ROW
                  .matcher(String.valueOf(columns.getString("COLUMN_DEF")))
                  .matches()) {
            return false;
          }
          if (found
              || !database.numbersInTurn(
                  connection,
                  String.valueOf(columns.getString("TABLE_SCHEM")),
                  columns.getString("TABLE_NAME"),
                  columns.getString("COLUMN_NAME"))) {
            return false;
          }
          found = true;
        }
      }
    }
    return found;
  }
}
