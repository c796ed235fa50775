package dev.harrier.benchmarks.library;

import dev.harrier.harness.stack.store.redis.RedisSpace;
import java.util.List;
import java.util.Objects;
import redis.clients.jedis.Jedis;

/** Effects as a Redis list that has the queue's name. */
final class RedisList implements Effects {
  private final Jedis jedis;
  private final String key;

  RedisList(Site site) {
    jedis = site.sandbox.space(RedisSpace.class).connect();
    key = site.queue;
  }

  @Override
  public boolean reached(int count) {
    return jedis.llen(key) >= count;
  }

  @Override
  public List<String> ids() {
    return jedis.lrange(key, 0, -1);
  }

  /** Waits for the next effect, and removes it. */
  String take() {
    return Objects.requireNonNull(jedis.blpop(30, key), "no effect came in 30 s").get(1);
  }

  @Override
  public void close() {
    try (jedis) {
      jedis.flushDB();
    }
  }
}
