package dev.harrier.harness.stack.store.mysql;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.SqlSpace;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A MariaDB database and the user who may do anything in it. */
public record MysqlDatabase(Endpoint endpoint, String name, String user, String password)
    implements SqlSpace {
  /** A full disk, a storage engine's failure, no memory, a full table and a killed connection. */
  private static final Set<Integer> SERVER_FAILURES = Set.of(1021, 1030, 1037, 1041, 1114, 1927);

  /** An unknown column, two columns of one name, and wrong syntax. */
  private static final Set<Integer> MALFORMED = Set.of(1054, 1060, 1064);

  @Override
  public Map<String, String> placeholders(InetSocketAddress via) {
    return Map.of(
        "mysql.url",
        "mysql://%s:%s@%s/%s".formatted(user, password, Endpoint.authority(via), name),
        // MariaDB's driver takes this scheme only with the option, which MySQL's ignores.
        "mysql.jdbc.url",
        jdbcUrl("mysql", via) + "&permitMysqlScheme=true",
        "mariadb.jdbc.url",
        jdbcUrl("mariadb", via),
        "mysql.host",
        via.getHostString(),
        "mysql.port",
        String.valueOf(via.getPort()),
        "mysql.database",
        name,
        "mysql.user",
        user,
        "mysql.password",
        password);
  }

  private String jdbcUrl(String scheme, InetSocketAddress via) {
    return "jdbc:%s://%s/%s?user=%s&password=%s"
        .formatted(scheme, Endpoint.authority(via), name, user, password);
  }

  /** A TINYINT(1) is read as the number that it is, like the result of a comparison. */
  @Override
  public Connection connect() throws SQLException {
    return MysqlDriver.connect(
        jdbcUrl("mariadb", endpoint.address())
            + "&socketTimeout=60000&tinyInt1isBit=false&allowLocalInfile=false");
  }

  /** The driver takes {@link Connection#setReadOnly} as a hint for choosing a replica. */
  @Override
  public Connection connectReadOnly() throws SQLException {
    Connection connection = SqlSpace.super.connectReadOnly();
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET SESSION TRANSACTION READ ONLY");
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public String title() {
    return MysqlStore.TITLE;
  }

  @Override
  public void applySchema(String script) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (String sql : MysqlScript.statements(script)) {
        statement.execute(sql);
      }
    }
  }

  /** A value that the service supplies moves the AUTO_INCREMENT counter as a generated one does. */
  @Override
  public boolean numbersInTurn(Connection connection, String schema, String table, String column) {
    return false;
  }

  @Override
  public boolean isServerFailure(SQLException error) {
    return Objects.toString(error.getSQLState(), "08").startsWith("08")
        || SERVER_FAILURES.contains(error.getErrorCode());
  }

  @Override
  public boolean isMalformed(SQLException error) {
    return MALFORMED.contains(error.getErrorCode());
  }

  @Override
  public Optional<String> hidesDuplicates(Connection connection, String query, boolean counted)
      throws SQLException {
    return new MysqlAudit(connection).blindSpotOf(query, counted);
  }

  @Override
  public String toString() {
    return "MariaDB database " + name + " at " + Endpoint.authority(endpoint.address());
  }
}
