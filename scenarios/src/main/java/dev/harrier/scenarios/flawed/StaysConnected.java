package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Address;
import java.time.Duration;

/** Moves on when its connection ends, which one to a node that is cut off never does. */
public final class StaysConnected {
  private static final Duration FOR_EVER = Duration.ofDays(365);

  private StaysConnected() {}

  public static void main(String[] arguments) throws Exception {
    Handler handler = Plain.handler(new Work());
    while (!Thread.currentThread().isInterrupted()) {
      for (Address node : Nodes.all()) {
        Nodes.consumeUntilQuiet(node, FOR_EVER, handler);
      }
    }
  }
}
