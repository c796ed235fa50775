package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** Consumes from one node of a cluster at a time, for the subjects that choose among them. */
final class Nodes {
  private Nodes() {}

  static List<Address> all() {
    return List.of(Address.parseAddresses(Env.get("AMQP_ADDRESSES")));
  }

  /** Returns when the channel ends, or when messages have come and then stop for this long. */
  static void consumeUntilQuiet(Address node, Duration quiet, Handler handler) throws Exception {
    ConnectionFactory factory = Env.factory();
    factory.setAutomaticRecoveryEnabled(false);
    AtomicLong leaveAtMillis = new AtomicLong(Long.MAX_VALUE);
    try {
      Connection connection = factory.newConnection(List.of(node));
      try {
        Channel channel =
            Plain.consume(
                connection,
                (on, delivery) -> {
                  handler.handle(on, delivery);
                  leaveAtMillis.set(System.currentTimeMillis() + quiet.toMillis());
                });
        while (channel.isOpen() && System.currentTimeMillis() < leaveAtMillis.get()) {
          Thread.sleep(20);
        }
      } finally {
        Supervisor.drop(connection);
      }
    } catch (IOException | TimeoutException | ShutdownSignalException e) {
      System.err.println("Cannot subscribe: " + e);
      Thread.sleep(Supervisor.PAUSE_MILLIS);
    }
    System.err.println("Leaving " + node);
  }
}
