package dev.harrier.scenarios.flawed;

import com.rabbitmq.client.Address;
import java.time.Duration;

/** Strikes each node that goes quiet off its list for good, and exits when none is left. */
public final class RunsOutOfNodes {
  private RunsOutOfNodes() {}

  public static void main(String[] arguments) throws Exception {
    Handler handler = Plain.handler(new Work());
    for (Address node : Nodes.all()) {
      Nodes.consumeUntilQuiet(node, Duration.ofSeconds(1), handler);
    }
    System.err.println("No healthy node is left");
    System.exit(1);
  }
}
