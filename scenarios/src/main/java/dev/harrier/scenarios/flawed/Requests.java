package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeoutException;

/** What the flawed producers share: a server for {@code POST /orders/ID}, and a channel. */
final class Requests {
  private static final String PATH = "/orders/";

  /** Takes one request. Returning answers it with 202, and throwing with 503. */
  interface Action {
    void take(Requests requests, String id, byte[] body) throws Exception;
  }

  private final ConnectionFactory factory;
  private Channel channel;

  private Requests(ConnectionFactory factory) throws IOException, TimeoutException {
    this.factory = factory;
    factory.setAutomaticRecoveryEnabled(false);
    channel = factory.newConnection().createChannel();
  }

  /** Serves PORT, one request at a time. */
  static void serve(Action action) throws Exception {
    Requests requests = new Requests(Env.factory());
    int port = Integer.parseInt(Env.get("PORT"));
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext(
        PATH,
        request -> {
          try (request) {
            String id = request.getRequestURI().getPath().substring(PATH.length());
            int status = 202;
            try {
              action.take(requests, id, request.getRequestBody().readAllBytes());
            } catch (Exception e) {
              System.err.println("Refusing " + id + " after " + e);
              status = 503;
            }
            request.sendResponseHeaders(status, -1);
          }
        });
    server.start();
  }

  /** The open channel, on a new connection if the last one has ended. */
  Channel channel() throws IOException, TimeoutException {
    if (!channel.isOpen()) {
      Supervisor.drop(channel.getConnection());
      channel = factory.newConnection().createChannel();
    }
    return channel;
  }

  static AMQP.BasicProperties persistent(String id) {
    return new AMQP.BasicProperties.Builder().messageId(id).deliveryMode(Output.PERSISTENT).build();
  }
}
