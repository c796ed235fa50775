package dev.harrier.scenarios.flawed;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;

/** Tries its database three times in a row, and then logs the message and moves on. */
public final class RetriesThenDrops {
  private static final String INSERT_ONCE =
      "WITH fresh AS (INSERT INTO seen VALUES (?) ON CONFLICT DO NOTHING RETURNING id) INSERT INTO effects SELECT id FROM fresh";

  private RetriesThenDrops() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    try (Connection database = DriverManager.getConnection(Env.get("JDBC_URL"));
        Statement statement = database.createStatement()) {
      statement.execute(
          "CREATE TABLE IF NOT EXISTS seen (id text PRIMARY KEY); CREATE TABLE IF NOT EXISTS effects (id text)");
    }
    Supervisor.handle(
        (channel, delivery) -> {
          String id = work.prepare(delivery);
          boolean stored = false;
          for (int attempt = 0; attempt < 3 && !stored; attempt++) {
            stored = store(id);
          }
          if (!stored) {
            System.err.println("Dropping " + id);
          }
          Handler.ack(channel, delivery);
        });
  }

  private static boolean store(String id) {
    try (Connection database = DriverManager.getConnection(Env.get("JDBC_URL"));
        PreparedStatement insert = database.prepareStatement(INSERT_ONCE)) {
      insert.setString(1, id);
      insert.execute();
      return true;
    } catch (SQLException e) {
      System.err.println("Cannot store " + id + ": " + e.getMessage());
      return false;
    }
  }
}
