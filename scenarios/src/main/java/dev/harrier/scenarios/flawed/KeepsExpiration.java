package dev.harrier.scenarios.flawed;

import java.util.Map;

/** Tries twice, and then parks a copy with the original's properties. Its TTL runs there too. */
public final class KeepsExpiration {

  private KeepsExpiration() {}

  public static void main(String[] arguments) throws Exception {
    String parked = Env.queue() + ".parked";
    Plain.declare(Map.of(parked, Map.of()));
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          for (int attempt = 1; attempt <= 2; attempt++) {
            try {
              work.applyOnce(delivery);
              Handler.ack(channel, delivery);
              return;
            } catch (IllegalStateException e) {
              System.err.println("Attempt " + attempt + " failed: " + e);
            }
          }
          Output.copy(channel, parked, delivery.getProperties(), delivery);
          Handler.ack(channel, delivery);
        });
  }
}
