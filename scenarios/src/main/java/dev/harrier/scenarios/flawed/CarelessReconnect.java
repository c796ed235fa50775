package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Its reconnect has a copy of the subscribing code, with auto-ack switched on by mistake. A lost
 * connection costs nothing, and nor does a crash; a crash after a lost connection loses messages.
 */
public final class CarelessReconnect {

  private CarelessReconnect() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    ConnectionFactory factory = Env.factory();
    AtomicBoolean first = new AtomicBoolean(true);
    Supervisor.keep(
        factory,
        connection -> {
          if (first.getAndSet(false)) {
            return Plain.subscribe(connection, work);
          }
          Channel channel = connection.createChannel();
          channel.basicConsume(
              Env.queue(), true, (tag, delivery) -> work.applyOnce(delivery), tag -> {});
          return channel;
        });
  }
}
