package dev.harrier.consumer.internal.redis;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Secrets;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/**
 * Connections to one Redis server, at most one for each thread that is calling. Thread-safe. Every
 * failure is an {@link UnavailableException}.
 */
public final class Redis implements AutoCloseable {

  /**
   * A socket's timeout does not bound a write, so {@link #watch} ends calls that take this long.
   */
  private static final Duration LONGEST_CALL = Duration.ofSeconds(10);

  private final RedisConfig config;
  private final Deque<RedisConnection> idle = new ConcurrentLinkedDeque<>();
  private final Map<RedisConnection, Deadline> busy = new ConcurrentHashMap<>();
  private volatile boolean closed;

  public Redis(String url) {
    config = RedisConfig.parse(url);
  }

  /** The work must be safe to repeat: it is, once, if a kept connection turns out to be closed. */
  public <T> T call(Function<Jedis, T> work) {
    RedisConnection kept = idle.pollFirst();
    try {
      if (kept != null) {
        try {
          return use(kept, work);
        } catch (JedisConnectionException e) {
          if (Causes.include(e, SocketTimeoutException.class)) {
            throw e;
          }
        }
      }
      return use(RedisConnection.open(config), work);
    } catch (JedisException e) {
      throw new UnavailableException(
          Secrets.hide("Redis at " + config + " failed: " + Causes.root(e)), Secrets.ifHarmless(e));
    }
  }

  /** A connection that the caller owns, for a subscription. Its failures are Jedis's own. */
  public RedisConnection dedicated() {
    return RedisConnection.open(config);
  }

  public Object run(Script script, List<String> keys, List<String> arguments) {
    return call(
        jedis -> {
          try {
            return jedis.evalsha(script.sha(), keys, arguments);
          } catch (JedisNoScriptException notLoaded) {
            return jedis.eval(script.source(), keys, arguments);
          }
        });
  }

  private <T> T use(RedisConnection jedis, Function<Jedis, T> work) {
    busy.put(jedis, Deadline.after(LONGEST_CALL));
    try {
      T result = work.apply(jedis);
      idle.addFirst(jedis);
      return result;
    } catch (RuntimeException e) {
      // After a failover even an answering connection may lead to the wrong server.
      jedis.sever();
      closeIdle();
      throw e;
    } finally {
      busy.remove(jedis);
      if (closed) {
        closeIdle();
      }
    }
  }

  /** Called by a timer. Never blocks. */
  public void watch() {
    busy.forEach(
        (jedis, deadline) -> {
          if (deadline.passed()) {
            jedis.sever();
          }
        });
  }

  private void closeIdle() {
    for (RedisConnection jedis = idle.poll(); jedis != null; jedis = idle.poll()) {
      jedis.sever();
    }
  }

  @Override
  public void close() {
    closed = true;
    closeIdle();
  }
}
