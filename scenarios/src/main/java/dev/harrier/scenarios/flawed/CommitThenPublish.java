package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.Statement;

/** Commits an order, and then publishes it with a confirm. A crash between the two tells nobody. */
public final class CommitThenPublish {
  private CommitThenPublish() {}

  public static void main(String[] arguments) throws Exception {
    Connection database = DriverManager.getConnection(Env.get("JDBC_URL"));
    try (Statement statement = database.createStatement()) {
      statement.execute(
          "SELECT pg_advisory_xact_lock(1); CREATE TABLE IF NOT EXISTS orders (id text)");
    }
    Requests.serve(
        (requests, id, body) -> {
          try (PreparedStatement insert =
              database.prepareStatement("INSERT INTO orders VALUES (?)")) {
            insert.setString(1, id);
            insert.execute();
          }
          Channel channel = Output.confirming(requests.channel());
          channel.basicPublish("", "placed", Requests.persistent(id), body);
          channel.waitForConfirmsOrDie(Output.CONFIRM_MILLIS);
        });
  }
}
