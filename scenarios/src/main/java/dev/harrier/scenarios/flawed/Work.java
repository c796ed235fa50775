package dev.harrier.scenarios.flawed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.Delivery;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** The business logic that the flawed subjects share. */
final class Work {
  static final String APPEND_ONCE =
      "if redis.call('SET', KEYS[1], 1, 'NX') then redis.call('RPUSH', KEYS[2], ARGV[1]) end";

  private final long millis = Long.parseLong(Env.get("WORK_MILLIS"));
  private final Set<String> failedBefore = ConcurrentHashMap.newKeySet();
  private @Nullable Jedis connection;

  /** Connects at once where there is a Redis, so that the first message need not wait for that. */
  Work() {
    if (System.getenv("REDIS_URL") != null) {
      redis(Jedis::ping);
    }
  }

  /** Has the effect every time that it is called. */
  void apply(Delivery delivery) {
    String id = prepare(delivery);
    redis(jedis -> jedis.rpush("effects", id));
  }

  /** Has the effect once for each id, so that a subject's own flaw is its only one. */
  void applyOnce(Delivery delivery) {
    appendOnce(prepare(delivery));
  }

  void appendOnce(String id) {
    redis(jedis -> String.valueOf(jedis.eval(APPEND_ONCE, keysOf(id), List.of(id))));
  }

  static List<String> keysOf(String id) {
    return List.of("seen:" + id, "effects");
  }

  /** Takes the handler's time, fails or dies where the message says so, and returns its id. */
  String prepare(Delivery delivery) {
    String id = delivery.getProperties().getMessageId();
    String body = new String(delivery.getBody(), UTF_8);
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
    if (body.contains("\"killer\"")) {
      Runtime.getRuntime().halt(1);
    }
    if (body.contains("\"poison\"") || (body.contains("\"flaky\"") && failedBefore.add(id))) {
      throw new IllegalStateException("cannot handle " + id);
    }
    return id;
  }

  /** A call that fails is not repeated, and the next one gets a new connection. */
  synchronized <T> T redis(Function<Jedis, T> call) {
    Jedis jedis =
        connection == null ? new Jedis(URI.create(Env.get("REDIS_URL")), 30_000) : connection;
    connection = null;
    try {
      T result = call.apply(jedis);
      connection = jedis;
      return result;
    } catch (JedisException e) {
      jedis.close();
      throw e;
    }
  }
}
