package dev.harrier.scenarios.flawed;

import java.util.Map;
import java.util.Objects;

/**
 * Backs off through one queue with a TTL on each message. Only a queue's head expires, so a short
 * delay waits behind a long one.
 */
public final class OneDelayQueue {
  private static final int RETRIES = 3;

  private OneDelayQueue() {}

  public static void main(String[] arguments) throws Exception {
    long firstDelay = Long.parseLong(Env.get("RETRY_DELAY_MILLIS"));
    String waiting = Env.queue() + ".wait";
    Plain.declare(Map.of(waiting, Plain.deadLettersTo(Env.queue())));
    Work work = new Work();
    Supervisor.handle(
        (channel, delivery) -> {
          try {
            work.applyOnce(delivery);
          } catch (IllegalStateException e) {
            Map<String, Object> headers =
                Objects.requireNonNullElse(delivery.getProperties().getHeaders(), Map.of());
            int failures = headers.get("failures") instanceof Integer count ? count : 0;
            if (failures == RETRIES) {
              Handler.reject(channel, delivery, false);
              return;
            }
            long delay = firstDelay * (long) Math.pow(3, failures);
            Output.copy(
                channel,
                waiting,
                delivery
                    .getProperties()
                    .builder()
                    .headers(Map.of("failures", failures + 1))
                    .expiration(Long.toString(delay))
                    .build(),
                delivery);
          }
          Handler.ack(channel, delivery);
        });
  }
}
