package dev.harrier.harness.stack;

import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A PostgreSQL database and the role that owns it. */
public record PostgresDatabase(Endpoint endpoint, String name, String user, String password) {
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

  /** Opens a direct connection, which the caller closes. */
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(jdbcUrl(endpoint.address()) + "&socketTimeout=60");
  }

  @Override
  public String toString() {
    return "PostgreSQL database " + name + " at " + Endpoint.authority(endpoint.address());
  }
}
