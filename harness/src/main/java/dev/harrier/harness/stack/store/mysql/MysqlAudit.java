package dev.harrier.harness.stack.store.mysql;

import dev.harrier.harness.stack.store.QueryAudit;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a query's steps, and its tables' keys and statistics, from MariaDB. Its plans leave out
 * LIMIT and some grouping, so the steps come from the query as the server rewrites it: with views
 * merged in, keywords in lower case, and every name qualified and quoted.
 */
record MysqlAudit(Connection connection) implements QueryAudit {
  static final String ROW_COUNTERS = "performance_schema.table_io_waits_summary_by_table";

  private static final int REWRITTEN_QUERY = 1003;

  /** A name, which is captured, a text or a comment. */
  private static final Pattern NOT_SYNTAX =
      Pattern.compile("`((?:[^`]|``)*+)`|" + MysqlScript.TEXT + "|/\\*.*?\\*/", Pattern.DOTALL);

  private static final Pattern FOLDING =
      Pattern.compile(
          "(?i)\\b(?:distinct|group by|having|limit|offset|fetch|\\w*join|union(?! all)|intersect"
              + "|except|over|rownum|procedure)\\b|:="
              + "|\\b(?:count|sum|avg|min|max|bit_(?:and|or|xor)|group_concat|json_\\w+agg"
              + "|std\\w*|var_\\w+|variance)(?=\\()");

  // In these, each name has been replaced by # and its number.
  private static final Pattern TABLE = Pattern.compile(" from \\(*#(\\d+)\\.#(\\d++)(?!\\.)");
  private static final Pattern COLUMN = Pattern.compile("#(\\d++)(?!\\.)");
  private static final Pattern SUBQUERY = Pattern.compile("(?s)\\bselect\\b.*\\bselect\\b");
  private static final Pattern STORED_FUNCTION = Pattern.compile("#\\d+\\(");

  private static final String BASE_TABLE =
      """
      SELECT table_name FROM information_schema.tables
      WHERE table_schema = ? AND table_name = ? AND table_type = 'BASE TABLE'
      """;

  /** A key on the first characters of a generated column can refuse a row all the same. */
  private static final String UNIQUE_KEY =
      """
      SELECT index_name FROM information_schema.statistics
      WHERE table_schema = ? AND table_name = ? AND non_unique = 0
      GROUP BY index_name
      HAVING NOT max(sub_part IS NULL AND column_name IN (
        SELECT column_name FROM information_schema.columns
        WHERE table_schema = ? AND table_name = ?
          AND (extra LIKE '%auto_increment%'
               OR column_default RLIKE '^(nextval|sys_guid|uuid|uuid_short|uuid_v[47])[(]')
          AND locate(concat('`', lower(column_name), '`'), lower(?)) = 0))
      """;

  private static final String REPLACED =
      "SELECT object_name FROM "
          + ROW_COUNTERS
          + " WHERE object_schema = ? AND object_name = ? AND count_update + count_delete > 0";

  @Override
  public Plan planOf(String query) throws SQLException {
    List<String> names = new ArrayList<>();
    String syntax =
        NOT_SYNTAX
            .matcher(rewritten(query))
            .replaceAll(
                found -> {
                  if (found.group(1) == null) {
                    return "";
                  }
                  names.add(found.group(1).replace("``", "`"));
                  return "#" + (names.size() - 1);
                });
    Matcher folding = FOLDING.matcher(syntax);
    if (folding.find()) {
      return new Folding(folding.group());
    }
    if (STORED_FUNCTION.matcher(syntax).find()) {
      return new Folding("stored function");
    }
    List<Scan> scans = new ArrayList<>();
    for (String select : syntax.split(" union all ", -1)) {
      Matcher table = TABLE.matcher(select);
      List<String> idColumns =
          COLUMN
              .matcher(select.split(" AS ", 2)[0])
              .results()
              .map(column -> names.get(Integer.parseInt(column.group(1))))
              .toList();
      if (SUBQUERY.matcher(select).find()) {
        return new Folding("subquery");
      }
      if (!table.find() || idColumns.isEmpty()) {
        return new Folding("constant");
      }
      String schema = names.get(Integer.parseInt(table.group(1)));
      String name = names.get(Integer.parseInt(table.group(2)));
      if (QueryAudit.first(connection, BASE_TABLE, schema, name).isEmpty()) {
        // The server merges every view that only lists rows.
        return new Folding("materialize " + name);
      }
      scans.add(new Scan(schema, name, idColumns));
    }
    return new Listing(scans);
  }

  private String rewritten(String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("EXPLAIN EXTENDED " + query);
      ResultSet notes = statement.executeQuery("SHOW WARNINGS");
      while (notes.next()) {
        if (notes.getInt("Code") == REWRITTEN_QUERY) {
          return notes.getString("Message");
        }
      }
    }
    throw new SQLException("MariaDB does not say how it runs the query");
  }

  @Override
  public Optional<String> refusingKey(Scan scan) throws SQLException {
    String idColumns = "`" + String.join("`", scan.idColumns()) + "`";
    return QueryAudit.first(
        connection,
        UNIQUE_KEY,
        scan.schema(),
        scan.table(),
        scan.schema(),
        scan.table(),
        idColumns);
  }

  @Override
  public boolean hadUpdatesOrDeletes(Scan scan) throws SQLException {
    return QueryAudit.first(connection, REPLACED, scan.schema(), scan.table()).isPresent();
  }
}
