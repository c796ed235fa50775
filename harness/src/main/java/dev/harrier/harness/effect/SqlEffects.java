package dev.harrier.harness.effect;

import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.InputException;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.stack.SqlSpace;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a query. */
final class SqlEffects implements EffectSource {
  /**
   * A query with one row for each effect, and the id in its first column.
   *
   * @param count the column that says how many effects a row stands for
   * @param showsDuplicates the user's own statement, which overrides what the query's plan proves
   * @param showsOrder the user's statement that its ORDER BY is the order of the writes
   */
  @Named("sql")
  record Spec(
      String query,
      @Nullable String count,
      @Nullable Boolean showsDuplicates,
      @Nullable Boolean showsOrder,
      @Inline IdLocation id)
      implements EffectSpec {
    Spec {
      if (Boolean.TRUE.equals(showsOrder) && SqlOrder.clauseOf(query).isEmpty()) {
        throw new InvalidKey("shows-order", "needs a query that ends with ORDER BY.");
      }
    }

    @Override
    public EffectSource open(Context context) {
      return new SqlEffects(this, context.sandbox().space(SqlSpace.class), context.fields());
    }

    @Override
    public Optional<String> hidesValue(String field) {
      return Optional.empty();
    }

    @Override
    public List<Store> stores() {
      return Stores.sql();
    }
  }

  private static final int PAGE = 5_000;
  private static final int PROGRESS_TIMEOUT_SECONDS = 5;

  private final Spec spec;
  private final SqlSpace database;
  private final String query;
  private final List<String> fields;
  private final IdExtractor extractor;
  private Optional<String> whyDuplicatesHidden = Optional.of("The query has not been read.");
  private @Nullable Connection watcher;
  private long total;

  SqlEffects(Spec spec, SqlSpace database, List<String> fields) {
    this.fields = fields;
    this.spec = spec;
    this.database = database;
    this.query = spec.query().replaceFirst("(?<![;\\s])[;\\s]++$", "");
    this.extractor = new IdExtractor(spec.id(), List.of());
    try {
      total = total();
      requireFields();
    } catch (SQLException e) {
      close();
      // A missing table is no mistake yet: the service may migrate its own database.
      if (database.isMalformed(e)) {
        throw new InputException(database.title() + " refuses effects.query: " + e.getMessage(), e);
      }
    }
  }

  private void requireFields() throws SQLException {
    if (fields.isEmpty()) {
      return;
    }
    List<String> columns = new ArrayList<>();
    try (Connection connection = database.connectReadOnly();
        Statement statement = connection.createStatement()) {
      ResultSetMetaData result = statement.executeQuery(query).getMetaData();
      for (int column = 1; column <= result.getColumnCount(); column++) {
        columns.add(result.getColumnLabel(column));
      }
    }
    for (String field : fields) {
      if (columns.stream().noneMatch(field::equalsIgnoreCase)) {
        close();
        throw new InputException(
            "effects.values names a column that effects.query does not select: "
                + Names.unknown("column", field, columns));
      }
    }
  }

  @Override
  public long progress() {
    try {
      total = total();
    } catch (SQLException e) {
      close();
    }
    return total;
  }

  private long total() throws SQLException {
    if (watcher == null) {
      watcher = database.connectReadOnly();
    }
    try (Statement statement = watcher.createStatement()) {
      String sum =
          spec.count() == null
              ? "count(*)"
              : "sum(" + statement.enquoteIdentifier(spec.count(), false) + ")";
      statement.setQueryTimeout(PROGRESS_TIMEOUT_SECONDS);
      ResultSet result =
          statement.executeQuery("SELECT " + sum + " FROM (" + query + "\n) effects");
      long value = result.next() ? result.getLong(1) : 0;
      watcher.rollback();
      return value;
    }
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    try (Connection connection = database.connectReadOnly();
        Statement statement = connection.createStatement()) {
      statement.setFetchSize(PAGE);
      ResultSet rows = statement.executeQuery(query);
      for (long number = 1; rows.next(); number++) {
        String where = describe(rows, number);
        int count = spec.count() == null ? 1 : count(rows, spec.count(), where);
        if (count > 0) {
          sink.accept(extractor.idIn(rows.getString(1), where), count, where, values(rows));
        }
      }
      if (spec.showsDuplicates() == null) {
        whyDuplicatesHidden = database.hidesDuplicates(connection, query, spec.count() != null);
      }
    } catch (SQLException e) {
      throw new UnreadableEffects("effects.query", e);
    }
  }

  private Map<String, String> values(ResultSet row) throws SQLException {
    Map<String, String> values = new HashMap<>();
    for (String field : fields) {
      Optional.ofNullable(row.getString(field)).ifPresent(value -> values.put(field, value));
    }
    return values;
  }

  private static int count(ResultSet row, String column, String where)
      throws SQLException, UnreadableEffects {
    String count = row.getString(column);
    if (count == null || !count.matches("\\d{1,9}")) {
      throw new UnreadableEffects(where + " has no count in " + column + ".");
    }
    return Integer.parseInt(count);
  }

  private static String describe(ResultSet row, long number) throws SQLException {
    var text = new StringBuilder("row ").append(number);
    for (int column = 2; column <= row.getMetaData().getColumnCount(); column++) {
      text.append(", ")
          .append(row.getMetaData().getColumnLabel(column))
          .append('=')
          .append(row.getString(column));
    }
    return IdExtractor.shorten(text.toString());
  }

  @Override
  public Optional<String> hidesDuplicates() {
    return stated().hidesDuplicates(whyDuplicatesHidden);
  }

  @Override
  public Optional<String> hidesOrder() {
    return stated().hidesOrder(this::whyOrderHidden);
  }

  private StatedByUser stated() {
    return new StatedByUser("query", spec.showsDuplicates(), spec.showsOrder());
  }

  private Optional<String> whyOrderHidden() {
    Optional<String> clause = SqlOrder.clauseOf(query);
    if (clause.isEmpty()) {
      return Optional.of(
          "End the query with ORDER BY a column that counts up as rows are written.");
    }
    try (Connection connection = database.connectReadOnly()) {
      // A row that an update or another table brings into the result keeps its earlier number.
      if ((spec.count() != null || !SqlOrder.listsOneWholeTable(query))
          && database.hidesDuplicates(connection, query, false).isPresent()) {
        return Optional.of(
            "The query picks, joins or counts rows that may have been inserted before their effect. If its order is that of the effects all the same, set effects.shows-order to true.");
      }
      return SqlOrder.followsWrites(database, connection, query, clause.get())
          ? Optional.empty()
          : Optional.of(
              "Harrier cannot confirm that the query is ordered by one column that the database counts up, row by row. If its order is that of the writes, set effects.shows-order to true.");
    } catch (SQLException e) {
      return Optional.of("The query's order could not be looked up: " + e.getMessage());
    }
  }

  @Override
  public void close() {
    try (Connection closing = watcher) {
      watcher = null;
    } catch (SQLException e) {
      // The connection was broken already.
    }
  }
}
