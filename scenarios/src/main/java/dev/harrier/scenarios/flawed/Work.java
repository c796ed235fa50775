package dev.harrier.scenarios.flawed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Delivery;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.Jedis;

/** The business logic that the flawed subjects share. One thread at a time may use it. */
final class Work {
  private static final String APPEND_ONCE =
      "if redis.call('SET', KEYS[1], 1, 'NX') then redis.call('RPUSH', KEYS[2], ARGV[1]) end";

  private final Jedis redis = new Jedis(URI.create(Env.get("REDIS_URL")), 30_000);
  private final long millis = Long.parseLong(Env.get("WORK_MILLIS"));
  private final Set<String> failedBefore = new HashSet<>();

  /** Has the effect every time that it is called. */
  void apply(Delivery delivery) {
    redis.rpush("effects", prepare(delivery));
  }

  /** Has the effect once for each id, so that a subject's own flaw is its only one. */
  void applyOnce(Delivery delivery) {
    String id = prepare(delivery);
    redis.eval(APPEND_ONCE, List.of("seen:" + id, "effects"), List.of(id));
  }

  private String prepare(Delivery delivery) {
    String id = delivery.getProperties().getMessageId();
    String body = new String(delivery.getBody(), UTF_8);
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
    if (body.contains("\"poison\"") || (body.contains("\"flaky\"") && failedBefore.add(id))) {
      throw new IllegalStateException("cannot handle " + id);
    }
    return id;
  }
}
