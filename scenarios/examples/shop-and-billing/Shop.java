package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.consumer.Broker;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.Outgoing;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.Executors;

/** Takes an order over HTTP, and commits it together with the message that announces it. */
public final class Shop {
  private Shop() {}

  public static void main(String[] args) throws IOException {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(System.getenv("JDBC_URL"));
    Broker broker = Broker.builder().uris(System.getenv("AMQP_URL")).build().drainOnShutdown();
    Outbox outbox = broker.outbox(pool);

    int port = Integer.parseInt(System.getenv("PORT"));
    HttpServer server = HttpServer.create(new InetSocketAddress("localhost", port), 0);
    server.createContext(
        "/orders",
        request -> {
          String reference = new String(request.getRequestBody().readAllBytes(), UTF_8);
          try (Connection transaction = pool.getConnection()) {
            place(transaction, outbox, reference);
            request.sendResponseHeaders(202, -1);
          } catch (SQLException e) {
            System.err.println("Cannot place order " + reference + ": " + e);
            request.sendResponseHeaders(503, -1);
          }
          request.close();
        });
    server.setExecutor(Executors.newFixedThreadPool(8));
    server.start();
  }

  private static void place(Connection transaction, Outbox outbox, String reference)
      throws SQLException {
    transaction.setAutoCommit(false);
    try (PreparedStatement insert = transaction.prepareStatement("INSERT INTO orders VALUES (?)")) {
      insert.setString(1, reference);
      insert.execute();
    }
    outbox.send(transaction, Destination.queue("placed"), Outgoing.of(reference).withId(reference));
    transaction.commit();
  }
}
