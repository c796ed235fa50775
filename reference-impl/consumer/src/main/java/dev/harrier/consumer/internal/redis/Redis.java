package dev.harrier.consumer.internal.redis;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Require;
import dev.harrier.consumer.internal.support.Secrets;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.SslOptions;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/**
 * Connections to one Redis server, at most one for each thread that is calling. Thread-safe. Every
 * failure is an {@link UnavailableException}.
 */
public final class Redis implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Redis.class);
  private static final int TIMEOUT_MILLIS = 2000;

  /**
   * A socket's timeout does not bound a write, so {@link #watch} ends calls that take this long.
   */
  private static final Duration LONGEST_CALL = Duration.ofSeconds(10);

  private final HostAndPort address;
  private final JedisClientConfig config;
  private final Deque<Jedis> idle = new ConcurrentLinkedDeque<>();
  private final Map<Jedis, Deadline> busy = new ConcurrentHashMap<>();
  private volatile boolean closed;

  public Redis(String url) {
    try {
      URI uri = URI.create(url.strip());
      Require.that(List.of("redis", "rediss").contains(String.valueOf(uri.getScheme())), "scheme");
      // A bare ? or # in a password would turn the part before it into the host and the port.
      Require.that(!(uri.getRawQuery() + uri.getRawFragment()).contains("@"), "login");
      address =
          new HostAndPort(
              Require.text("host", uri.getHost()), uri.getPort() < 0 ? 6379 : uri.getPort());
      config = configure(uri);
    } catch (IllegalArgumentException quotesThePassword) {
      throw malformed();
    }
  }

  private static IllegalArgumentException malformed() {
    return new IllegalArgumentException(
        "the Redis URL must look like redis://user:password@host:6379/0, or start with rediss://;"
            + " percent-encode any @ / ? # or % in a password");
  }

  private static JedisClientConfig configure(URI uri) {
    DefaultJedisClientConfig.Builder config =
        DefaultJedisClientConfig.builder()
            .serverDefaultProtocol()
            .timeoutMillis(TIMEOUT_MILLIS)
            .clientSetInfoConfig(ClientSetInfoConfig.DISABLED);
    if (uri.getUserInfo() != null) {
      String[] login = uri.getUserInfo().split(":", 2);
      config.user(login.length == 2 && !login[0].isEmpty() ? login[0] : null);
      config.password(login[login.length - 1]);
    }
    if (uri.getPath().length() > 1) {
      config.database(Integer.parseInt(uri.getPath().substring(1)));
    }
    if (uri.getScheme().equals("rediss")) {
      config.sslOptions(SslOptions.defaults());
    }
    return config.build();
  }

  /** The work must be safe to repeat: it is, once, if a kept connection turns out to be closed. */
  public <T> T call(Function<Jedis, T> work) {
    Jedis kept = idle.pollFirst();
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
      return use(new Jedis(address, config), work);
    } catch (JedisException e) {
      throw new UnavailableException(
          Secrets.hide("Redis at " + address + " failed: " + Causes.root(e)),
          Secrets.ifHarmless(e));
    }
  }

  /** A connection that the caller owns, for a subscription. Its failures are Jedis's own. */
  public Jedis dedicated() {
    return new Jedis(address, config);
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

  private <T> T use(Jedis jedis, Function<Jedis, T> work) {
    busy.put(jedis, Deadline.after(LONGEST_CALL));
    try {
      T result = work.apply(jedis);
      idle.addFirst(jedis);
      return result;
    } catch (RuntimeException e) {
      // After a failover even an answering connection may lead to the wrong server.
      sever(jedis);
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
            sever(jedis);
          }
        });
  }

  private void closeIdle() {
    for (Jedis jedis = idle.poll(); jedis != null; jedis = idle.poll()) {
      sever(jedis);
    }
  }

  /** Closes a connection at once, from any thread. */
  public static void sever(Jedis jedis) {
    try {
      jedis.getConnection().forceDisconnect();
    } catch (IOException | JedisException e) {
      LOG.debug("Closing a Redis connection failed", e);
    }
  }

  @Override
  public void close() {
    closed = true;
    closeIdle();
  }
}
