package dev.harrier.harness.stack.store.postgres;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.SqlSpace;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A PostgreSQL database and the role that owns it. */
public record PostgresDatabase(Endpoint endpoint, String name, String user, String password)
    implements SqlSpace {
  /** What pg_dump writes for psql alone. */
  private static final Pattern DUMP_GUARD = Pattern.compile("(?m)^\\\\(un)?restrict .*$");

  @Override
  public Map<String, String> placeholders(InetSocketAddress via) {
    return Map.of(
        "jdbc.url", jdbcUrl(via),
        "postgres.url", url(via),
        "postgres.host", via.getHostString(),
        "postgres.port", String.valueOf(via.getPort()),
        "postgres.database", name,
        "postgres.user", user,
        "postgres.password", password);
  }

  /** A {@code postgresql://} URL, with credentials, through the given address. */
  public String url(InetSocketAddress via) {
    return "postgresql://%s:%s@%s/%s?sslmode=disable"
        .formatted(user, password, Endpoint.authority(via), name);
  }

  /** A JDBC URL, with credentials, through the given address. */
  public String jdbcUrl(InetSocketAddress via) {
    return "jdbc:postgresql://%s/%s?user=%s&password=%s&sslmode=disable"
        .formatted(Endpoint.authority(via), name, user, password);
  }

  @Override
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(jdbcUrl(endpoint.address()) + "&socketTimeout=60");
  }

  @Override
  public String title() {
    return PostgresStore.TITLE;
  }

  @Override
  public void applySchema(String script) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(DUMP_GUARD.matcher(script).replaceAll(""));
    }
  }

  @Override
  public boolean numbersInTurn(Connection connection, String schema, String table, String column)
      throws SQLException {
    return ColumnSequence.numbersInTurn(connection, schema, table, column);
  }

  @Override
  public boolean isServerFailure(SQLException error) {
    return Objects.toString(error.getSQLState(), "08").matches("(08|53|57|58).*");
  }

  @Override
  public boolean isMalformed(SQLException error) {
    return Set.of("42601", "42703").contains(String.valueOf(error.getSQLState()));
  }

  @Override
  public Optional<String> hidesDuplicates(Connection connection, String query, boolean counted)
      throws SQLException {
    return new PostgresAudit(connection).blindSpotOf(query, counted);
  }

  @Override
  public String toString() {
    return "PostgreSQL database " + name + " at " + Endpoint.authority(endpoint.address());
  }
}
