package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.support.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/** Refuses a Redis server that may evict records, as an evicted one lets its effect repeat. */
final class EvictionCheck {
  private static final Logger LOG = LoggerFactory.getLogger(EvictionCheck.class);
  private static final Duration INTERVAL = Duration.ofMinutes(1);

  private final Redis redis;

  /** By server, since each primary has its own settings. */
  private final Map<String, Deadline> due = new ConcurrentHashMap<>();

  EvictionCheck(Redis redis) {
    this.redis = redis;
  }

  /** Checks the server that holds a key. */
  void require(String key) {
    String server = redis.serverOf(key);
    Deadline next = due.get(server);
    if (next != null && !next.passed()) {
      return;
    }
    List<String> memory = redis.call(key, EvictionCheck::memory).lines().toList();
    if (!memory.contains("maxmemory:0") && memory.stream().anyMatch(EvictionCheck::evicts)) {
      throw new UnavailableException(
          "Redis may evict inbox records: set its maxmemory-policy to noeviction");
    }
    due.put(server, Deadline.after(INTERVAL));
  }

  private static boolean evicts(String line) {
    return line.startsWith("maxmemory_policy:") && !line.endsWith(":noeviction");
  }

  private static String memory(Jedis jedis) {
    try {
      return jedis.info("memory");
    } catch (JedisDataException notAllowed) {
      LOG.warn("Cannot check that Redis never evicts: {}", notAllowed.getMessage());
      return "";
    }
  }
}
