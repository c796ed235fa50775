package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import java.io.IOException;
import java.util.concurrent.TimeoutException;

/** Has a watchdog that reconnects when {@code isOpen()} turns false, which takes minutes. */
public final class TrustsIsOpen {
  private TrustsIsOpen() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ConnectionFactory factory = Env.factory();
    factory.setAutomaticRecoveryEnabled(false);
    Connection connection = null;
    while (!Thread.currentThread().isInterrupted()) {
      if (connection == null || !connection.isOpen()) {
        try {
          connection = factory.newConnection();
          Plain.subscribe(connection, work);
        } catch (IOException | TimeoutException e) {
          System.err.println("Cannot connect, and will try again: " + e);
        }
      } else {
        System.out.println("Health check: the connection is open");
      }
      Thread.sleep(1_000);
    }
  }
}
