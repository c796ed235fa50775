package dev.harrier.scenarios.reference;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Inbox;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** Inserts each message's id into the table {@code effects} at JDBC_URL, once. */
public final class SqlSubject {
  private SqlSubject() {}

  public static void main(String[] args) throws SQLException {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(Service.required("JDBC_URL"));
    pool.setMinimumIdle(1);
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      // Instances start together, and IF NOT EXISTS alone does not keep them from colliding.
      statement.execute(
          "SELECT pg_advisory_xact_lock(1); CREATE TABLE IF NOT EXISTS effects (id text)");
    }
    Service service = new Service();
    for (ConsumerBuilder consumer : Service.consumers(Service.broker())) {
      consumer.start(
          Inbox.jdbc(pool),
          (message, transaction) -> {
            service.work(message);
            try (PreparedStatement insert =
                transaction.prepareStatement("INSERT INTO effects VALUES (?)")) {
              insert.setString(1, message.id());
              insert.execute();
            }
          });
    }
  }
}
