package dev.harrier.consumer.internal.redis;

import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Deadline;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * Connections to Redis servers, at most one to each for each thread that is calling. Thread-safe.
 * Its failures are Jedis's.
 */
final class ConnectionPool implements AutoCloseable {

  /**
   * A socket's timeout does not bound a write, so {@link #watch} ends calls that take this long.
   */
  private static final Duration LONGEST_CALL = Duration.ofSeconds(10);

  private final Map<RedisConfig, Deque<RedisConnection>> idle = new ConcurrentHashMap<>();
  private final Map<RedisConnection, Deadline> busy = new ConcurrentHashMap<>();
  private volatile boolean closed;

  /** Repeats the work once if a kept connection turns out to be closed. */
  <T> T call(RedisConfig server, Function<Jedis, T> work) {
    Deque<RedisConnection> spare =
        idle.computeIfAbsent(server, unused -> new ConcurrentLinkedDeque<>());
    RedisConnection kept = spare.pollFirst();
    if (kept != null) {
      try {
        return use(kept, spare, work);
      } catch (JedisConnectionException e) {
        if (Causes.include(e, SocketTimeoutException.class)) {
          throw e;
        }
      }
    }
    return use(RedisConnection.open(server), spare, work);
  }

  private <T> T use(RedisConnection jedis, Deque<RedisConnection> spare, Function<Jedis, T> work) {
    busy.put(jedis, Deadline.after(LONGEST_CALL));
    try {
      T result = work.apply(jedis);
      spare.addFirst(jedis);
      return result;
    } catch (RuntimeException e) {
      // After a failover even an answering connection may lead to the wrong server.
      jedis.sever();
      sever(spare);
      throw e;
    } finally {
      busy.remove(jedis);
      if (closed) {
        closeIdle();
      }
    }
  }

  /** Never blocks. */
  void watch() {
    busy.forEach(
        (jedis, deadline) -> {
          if (deadline.passed()) {
            jedis.sever();
          }
        });
  }

  void closeIdle() {
    idle.values().forEach(ConnectionPool::sever);
  }

  private static void sever(Deque<RedisConnection> spare) {
    for (RedisConnection jedis = spare.poll(); jedis != null; jedis = spare.poll()) {
      jedis.sever();
    }
  }

  @Override
  public void close() {
    closed = true;
    closeIdle();
  }
}
