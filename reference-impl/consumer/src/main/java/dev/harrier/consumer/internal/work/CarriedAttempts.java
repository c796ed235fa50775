package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.Message;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The attempt counts of messages that were being retried in place when their channel ended. No
 * header carries such a count, so without this a retry delay above the broker's consumer timeout
 * would never end in parking. Not thread-safe.
 */
final class CarriedAttempts {
  /** A message that another consumer finishes is never asked for, so the oldest are dropped. */
  private static final int MOST = 10_000;

  /** The body's hash tells apart messages that have no id. */
  private record Failing(String key, String id, int bodyHash) {
    Failing(String key, Message message) {
      this(
          key,
          String.valueOf(message.properties().getMessageId()),
          Arrays.hashCode(message.body()));
    }
  }

  private final Map<Failing, Integer> attempts = new LinkedHashMap<>();

  void remember(String key, Message message) {
    if (message.attempt() > 1) {
      attempts.put(new Failing(key, message), message.attempt());
    }
    if (attempts.size() > MOST) {
      attempts.remove(attempts.keySet().iterator().next());
    }
  }

  /** The delivery, at the attempt that it had reached. */
  Delivery restore(String key, Delivery delivery) {
    Integer attempt =
        attempts.isEmpty() || !delivery.message().redelivered()
            ? null
            : attempts.remove(new Failing(key, delivery.message()));
    return attempt == null ? delivery : delivery.atAttempt(attempt);
  }
}
