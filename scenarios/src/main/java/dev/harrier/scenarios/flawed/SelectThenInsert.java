package dev.harrier.scenarios.flawed;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * Looks an order up in the inbox, and then commits the order and its inbox row together. That is
 * safe against any crash. Two instances that hold the same order both find it new.
 */
public final class SelectThenInsert {
  private SelectThenInsert() {}

  public static void main(String[] arguments) throws Exception {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(Env.get("JDBC_URL"));
    pool.setMaximumPoolSize(2);
    pool.getConnection().close();
    OneAtATime.handle(
        (channel, delivery) -> {
          try (Connection database = pool.getConnection()) {
            take(database, delivery.getProperties().getMessageId());
          } catch (SQLException e) {
            System.err.println("Requeueing after " + e);
            Handler.reject(channel, delivery, true);
            return;
          }
          Handler.ack(channel, delivery);
        });
  }

  private static void take(Connection database, String reference) throws SQLException {
    if (isInInbox(database, reference)) {
      return;
    }
    database.setAutoCommit(false);
    insert(database, "INSERT INTO orders (reference) VALUES (?)", reference);
    insert(database, "INSERT INTO inbox VALUES (?) ON CONFLICT DO NOTHING", reference);
    database.commit();
  }

  private static boolean isInInbox(Connection database, String reference) throws SQLException {
    try (PreparedStatement select =
        database.prepareStatement("SELECT 1 FROM inbox WHERE message_id = ?")) {
      select.setString(1, reference);
      try (ResultSet rows = select.executeQuery()) {
        return rows.next();
      }
    }
  }

  private static void insert(Connection database, String sql, String value) throws SQLException {
    try (PreparedStatement insert = database.prepareStatement(sql)) {
      insert.setString(1, value);
      insert.execute();
    }
  }
}
