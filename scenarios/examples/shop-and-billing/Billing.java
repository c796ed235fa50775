package com.example.shop;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Inbox;
import java.sql.PreparedStatement;

/** Writes one invoice for each order, however often the shop announces it. */
public final class Billing {
  private Billing() {}

  public static void main(String[] args) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(System.getenv("JDBC_URL"));
    Broker broker = Broker.builder().uris(System.getenv("AMQP_URL")).build().drainOnShutdown();
    broker
        .consumer("placed")
        .start(
            Inbox.jdbc(pool),
            (message, transaction) -> {
              try (PreparedStatement insert =
                  transaction.prepareStatement("INSERT INTO invoices VALUES (?)")) {
                insert.setString(1, message.text());
                insert.execute();
              }
            });
  }
}
