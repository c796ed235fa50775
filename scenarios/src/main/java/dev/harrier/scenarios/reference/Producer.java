package dev.harrier.scenarios.reference;

import com.sun.net.httpserver.HttpServer;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.Outbox;
import dev.harrier.consumer.Outgoing;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Executors;

/**
 * Answers {@code POST /orders/ID} on PORT. It commits a row in {@code orders} together with a
 * message in the outbox, for the queue {@code placed}.
 */
public final class Producer {
  private static final String PATH = "/orders/";

  private Producer() {}

  public static void main(String[] args) throws IOException, SQLException {
    Table orders = Table.open("orders");
    Outbox outbox = Service.broker().outboxBuilder(orders.pool()).name("orders").start();
    int port = Integer.parseInt(Service.required("PORT"));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext(
        PATH,
        request -> {
          try (request) {
            String id = request.getRequestURI().getPath().substring(PATH.length());
            Outgoing placed = Outgoing.of(request.getRequestBody().readAllBytes()).withId(id);
            int status = 202;
            try (Connection transaction = orders.pool().getConnection()) {
              transaction.setAutoCommit(false);
              orders.insert(transaction, id);
              outbox.send(transaction, Destination.queue("placed"), placed);
              transaction.commit();
            } catch (SQLException e) {
              System.err.println("Refusing " + id + " after " + e);
              status = 503;
            }
            request.sendResponseHeaders(status, -1);
          }
        });
    server.setExecutor(Executors.newFixedThreadPool(4));
    server.start();
  }
}
