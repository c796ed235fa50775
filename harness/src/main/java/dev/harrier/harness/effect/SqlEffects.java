package dev.harrier.harness.effect;

import dev.harrier.harness.input.InputException;
import dev.harrier.harness.stack.PostgresDatabase;
import dev.harrier.harness.subject.EffectSpec;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a query. */
final class SqlEffects implements EffectSource {
  private static final int PAGE = 5_000;
  private static final int PROGRESS_TIMEOUT_SECONDS = 5;

  private final EffectSpec.Sql spec;
  private final PostgresDatabase database;
  private final String query;
  private final Picker picker;
  private Optional<String> blindSpot = Optional.of("The query has not been read.");
  private @Nullable Connection watcher;
  private long total;

  SqlEffects(EffectSpec.Sql spec, PostgresDatabase database) {
    this.spec = spec;
    this.database = database;
    this.query = spec.query().replaceFirst("(?<![;\\s])[;\\s]++$", "");
    this.picker = new Picker(spec.id());
    try {
      total = total();
    } catch (SQLException e) {
      close();
      // A missing table is no mistake yet: the service may migrate its own database.
      if (Set.of("42601", "42703").contains(String.valueOf(e.getSQLState()))) {
        throw new InputException("PostgreSQL refuses effects.query: " + e.getMessage(), e);
      }
    }
  }

  /** A connection on which a user's query can change nothing. */
  static Connection readOnly(PostgresDatabase database) throws SQLException {
    Connection connection = database.connect();
    connection.setReadOnly(true);
    connection.setAutoCommit(false);
    return connection;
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
      watcher = readOnly(database);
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
    try (Connection connection = readOnly(database);
        Statement statement = connection.createStatement()) {
      statement.setFetchSize(PAGE);
      ResultSet rows = statement.executeQuery(query);
      while (rows.next()) {
        String where = describe(rows);
        int count = spec.count() == null ? 1 : count(rows, spec.count(), where);
        if (count > 0) {
          sink.accept(picker.idIn(rows.getString(1), where), count, where);
        }
      }
      if (spec.showsDuplicates() == null) {
        blindSpot = new QueryAudit(connection, spec.count() != null).blindSpotOf(query);
      }
    } catch (SQLException e) {
      throw new UnreadableEffects("effects.query", e);
    }
  }

  private static int count(ResultSet row, String column, String where)
      throws SQLException, UnreadableEffects {
    String count = row.getString(column);
    if (count == null || !count.matches("\\d{1,9}")) {
      throw new UnreadableEffects(where + " has no count in " + column + ".");
    }
    return Integer.parseInt(count);
  }

  private static String describe(ResultSet row) throws SQLException {
    var text = new StringBuilder("row ").append(row.getRow());
    for (int column = 2; column <= row.getMetaData().getColumnCount(); column++) {
      text.append(", ")
          .append(row.getMetaData().getColumnLabel(column))
          .append('=')
          .append(row.getString(column));
    }
    return Picker.shorten(text.toString());
  }

  @Override
  public Optional<String> hidesDuplicates() {
    if (spec.showsDuplicates() != null) {
      return spec.showsDuplicates()
          ? Optional.empty()
          : Optional.of("The subject file says that its query cannot show duplicates.");
    }
    return blindSpot.map(
        reason ->
            reason
                + " If a repeated effect would still show, set effects.shows-duplicates to true.");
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
