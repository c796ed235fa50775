package dev.harrier.scenarios.flawed;

import java.util.Map;

/**
 * Declares what a plain quorum queue is on RabbitMQ 4: one that drops a message which has come back
 * 20 times, whoever's fault that was.
 */
public final class DeliveryLimit {

  private DeliveryLimit() {}

  public static void main(String[] arguments) throws Exception {
    Plain.declareAndRun(
        Map.of(Env.queue(), Map.of("x-queue-type", "quorum", "x-delivery-limit", 20)));
  }
}
