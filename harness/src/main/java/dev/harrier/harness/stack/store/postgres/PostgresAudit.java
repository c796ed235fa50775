package dev.harrier.harness.stack.store.postgres;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.harness.stack.store.QueryAudit;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Reads a query's plan, and its tables' keys and statistics, from PostgreSQL. */
record PostgresAudit(Connection connection) implements QueryAudit {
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

  /** Before PostgreSQL 17, only the root of a partitioned table knows of an identity. */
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

  @Override
  public Plan planOf(String query) throws SQLException {
    JsonNode root;
    try (Statement statement = connection.createStatement()) {
      ResultSet plan = statement.executeQuery("EXPLAIN (VERBOSE, FORMAT JSON) " + query);
      plan.next();
      root = new ObjectMapper().readTree(plan.getString(1)).path(0).path("Plan");
    } catch (JsonProcessingException e) {
      throw new SQLException("the query's plan is not JSON", e);
    }
    List<Scan> scans = new ArrayList<>();
    for (JsonNode step : withInnerSteps(root).toList()) {
      String type = step.path("Node Type").asText();
      if (!KEEP_EVERY_ROW.contains(type)) {
        return new Folding(type);
      }
      if (step.has("Relation Name")) {
        scans.add(
            new Scan(
                step.path("Schema").asText(),
                step.path("Relation Name").asText(),
                columnsIn(step.path("Output").path(0).asText())));
      }
    }
    return new Listing(scans);
  }

  private static Stream<JsonNode> withInnerSteps(JsonNode step) {
    return Stream.concat(
        Stream.of(step),
        StreamSupport.stream(step.path("Plans").spliterator(), false)
            .flatMap(PostgresAudit::withInnerSteps));
  }

  @Override
  public Optional<String> refusingKey(Scan scan) throws SQLException {
    String idColumns = String.join("\1", scan.idColumns());
    return QueryAudit.first(connection, UNIQUE_KEY, scan.schema(), scan.table(), idColumns);
  }

  @Override
  public boolean hadUpdatesOrDeletes(Scan scan) throws SQLException {
    return QueryAudit.first(connection, REPLACED, scan.schema(), scan.table()).isPresent();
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
}
