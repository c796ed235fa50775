package dev.harrier.harness.stack.store.postgres;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Asks PostgreSQL whether a second effect would have been a second row of a query. It would where
 * the query only scans and sorts, no unique key can refuse the row, and no row was replaced.
 *
 * @param counted whether each row is a counter, which is updated and has a unique key by nature
 */
record QueryAudit(Connection connection, boolean counted) {
  private static final Set<String> KEEP_EVERY_ROW =
      Set.of(
          "Seq Scan",
          "Index Scan",
          "Index Only Scan",
          "Bitmap Heap Scan",
          "Bitmap Index Scan",
          "BitmapAnd",
          "BitmapOr",
          "Sort",
          "Incremental Sort",
          "Append",
          "Merge Append",
          "Gather",
          "Gather Merge");

  /**
   * A key is harmless if one of its columns is generated afresh for each row, and is not the id.
   * Before PostgreSQL 17, only the root of a partitioned table knows of an identity.
   */
  private static final String UNIQUE_KEY =
      """
      SELECT i.indexrelid::regclass FROM pg_index i
      WHERE i.indrelid = format('%I.%I', ?::text, ?::text)::regclass
        AND (i.indisunique OR i.indisexclusion)
        AND NOT EXISTS (
          SELECT FROM pg_attribute a
          LEFT JOIN pg_attrdef d ON (d.adrelid, d.adnum) = (a.attrelid, a.attnum)
          WHERE a.attrelid = i.indrelid
            AND a.attnum = ANY ((i.indkey::int2[])[0:i.indnkeyatts - 1])
            AND (EXISTS (
                   SELECT FROM pg_attribute root
                   WHERE root.attrelid = coalesce(pg_partition_root(i.indrelid), i.indrelid)
                     AND root.attname = a.attname AND root.attidentity <> '')
                 OR pg_get_expr(d.adbin, d.adrelid)
                   ~ '^(nextval|gen_random_uuid|uuid_generate_v[14]|uuidv[47])\\(')
            AND a.attname <> ALL (string_to_array(?::text, chr(1))))
      """;

  private static final String REPLACED =
      """
      SELECT relname FROM pg_stat_all_tables
      WHERE schemaname = ? AND relname = ? AND n_tup_upd + n_tup_del > 0
      """;

  private static final String NAME = "(?:\"(?:[^\"]|\"\")*+\"|[\\p{L}\\w$]++)";

  /** A text, a cast, a table or function, or else a column, which alone is captured. */
  private static final Pattern TOKEN =
      Pattern.compile("'(?:[^']|'')*+'|::" + NAME + "|" + NAME + "[.(]|(" + NAME + ")");

  /** Why a duplicate might not show, as a sentence. */
  Optional<String> blindSpotOf(String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet plan = statement.executeQuery("EXPLAIN (VERBOSE, FORMAT JSON) " + query);
      plan.next();
      return blindSpotOf(new ObjectMapper().readTree(plan.getString(1)).path(0).path("Plan"));
    } catch (JsonProcessingException e) {
      throw new SQLException("the query's plan is not JSON", e);
    }
  }

  private Optional<String> blindSpotOf(JsonNode step) throws SQLException {
    String type = step.path("Node Type").asText();
    if (!KEEP_EVERY_ROW.contains(type)) {
      return Optional.of(
          "The query does more than list rows (its plan has the step \""
              + type
              + "\"), which can hide a repeated one.");
    }
    for (JsonNode inner : step.path("Plans")) {
      Optional<String> found = blindSpotOf(inner);
      if (found.isPresent()) {
        return found;
      }
    }
    if (counted || !step.has("Relation Name")) {
      return Optional.empty();
    }
    String schema = step.path("Schema").asText();
    String table = step.path("Relation Name").asText();
    String idColumns = String.join("\1", columnsIn(step.path("Output").path(0).asText()));
    Optional<String> key = first(UNIQUE_KEY, schema, table, idColumns);
    if (key.isPresent()) {
      return Optional.of(
          "The unique key %s of %s can refuse the row of a repeated effect."
              .formatted(key.get(), table));
    }
    return first(REPLACED, schema, table)
        .map(
            "Rows of %s were updated or deleted, so a repeated effect may have replaced the first."
                ::formatted);
  }

  /** The columns that an expression of a plan reads. */
  static List<String> columnsIn(String expression) {
    return TOKEN
        .matcher(expression)
        .results()
        .map(token -> token.group(1))
        .filter(Objects::nonNull)
        .map(name -> name.replaceAll("^\"|\"$", "").replace("\"\"", "\""))
        .toList();
  }

  private Optional<String> first(String sql, String... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      ResultSet rows = statement.executeQuery();
      return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
    }
  }
}
