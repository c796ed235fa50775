package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.concurrent.TimeoutException;

/** A sound way to stay subscribed, for the subjects whose flaw lies elsewhere. */
final class Supervisor {
  static final long PAUSE_MILLIS = 200;

  /** Subscribes on a new connection, and returns the channel whose end calls for another. */
  interface Subscriber {
    Channel subscribe(Connection connection) throws IOException, TimeoutException;
  }

  private Supervisor() {}

  static void keep(ConnectionFactory factory, Subscriber subscriber) throws InterruptedException {
    while (!Thread.currentThread().isInterrupted()) {
      once(factory, subscriber);
      Thread.sleep(PAUSE_MILLIS);
    }
  }

  /** Keeps a handler subscribed, on a channel with the usual prefetch. */
  static void handle(Handler handler) throws Exception {
    keep(Env.factory(), connection -> Plain.consume(connection, handler));
  }

  /** Returns when the connection cannot be made, or its channel has ended. */
  static void once(ConnectionFactory factory, Subscriber subscriber) throws InterruptedException {
    factory.setAutomaticRecoveryEnabled(false);
    try {
      Connection connection = factory.newConnection();
      try {
        Channel channel = subscriber.subscribe(connection);
        while (channel.isOpen()) {
          Thread.sleep(20);
        }
        System.err.println("Lost the channel: " + channel.getCloseReason());
      } finally {
        drop(connection);
      }
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      System.err.println("Cannot subscribe: " + e);
    }
  }

  /** Opens a connection that ends when another does. */
  static Connection beside(Connection first, ConnectionFactory factory)
      throws IOException, TimeoutException {
    factory.setAutomaticRecoveryEnabled(false);
    Connection second = factory.newConnection();
    first.addShutdownListener(cause -> drop(second));
    return second;
  }

  static void drop(Connection connection) {
    connection.abort(500);
  }
}
