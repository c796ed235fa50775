package dev.harrier.scenarios.reference;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** A table of message ids in the database at JDBC_URL. */
record Table(DataSource pool, String name) {
  /** Opens a pool, and creates the table if it is missing. */
  static Table open(String name) throws SQLException {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(Service.required("JDBC_URL"));
    pool.setMinimumIdle(1);
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      // Instances start together, and IF NOT EXISTS alone does not keep them from colliding.
      statement.execute(
          "SELECT pg_advisory_xact_lock(1); CREATE TABLE IF NOT EXISTS " + name + " (id text)");
    }
    return new Table(pool, name);
  }

  void insert(Connection transaction, String id) throws SQLException {
    try (PreparedStatement insert =
        transaction.prepareStatement("INSERT INTO " + name + " VALUES (?)")) {
      insert.setString(1, id);
      insert.execute();
    }
  }
}
