package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Address;
import java.time.Duration;

/**
 * Moves on when its node goes quiet, and has no dedupe. A node that is cut off accepts acks that it
 * can never commit, so those messages come again.
 */
public final class TrustsItsAcks {
  private TrustsItsAcks() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    Handler handler =
        (channel, delivery) -> {
          work.apply(delivery);
          Handler.ack(channel, delivery);
        };
    while (!Thread.currentThread().isInterrupted()) {
      for (Address node : Nodes.all()) {
        Nodes.consumeUntilQuiet(node, Duration.ofSeconds(3), handler);
      }
    }
  }
}
