package dev.harrier.consumer.internal.redis;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Topology.Primary;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Secrets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * The Redis that a URL names: one server, the primary that Sentinels choose, or a cluster.
 * Thread-safe. Every failure is an {@link UnavailableException}.
 *
 * <p>Work must be safe to repeat. It is repeated if a kept connection turns out to be closed, and
 * if it fails on a server that has ceased to be its key's primary.
 */
public final class Redis implements AutoCloseable {
  private final RedisUrl url;
  private final ConnectionPool pool = new ConnectionPool();
  private final Topology topology;
  private final String anyPinnedKey;

  public Redis(String url) {
    this.url = RedisUrl.parse(url);
    topology = Topology.of(this.url, pool);
    anyPinnedKey = pinned(Keys.ROSTER);
  }

  public boolean isCluster() {
    return url.form() == RedisUrl.Form.CLUSTER;
  }

  /**
   * The name here of a key that scripts and pipelines use together with others. On a cluster all
   * such keys share one slot; elsewhere the name is unchanged.
   */
  public String pinned(String key) {
    return isCluster() ? Keys.inOneSlot(key) : key;
  }

  /** Works on {@link #pinned} keys, or on none. */
  public <T> T call(Function<Jedis, T> work) {
    return call(anyPinnedKey, work);
  }

  /** Works on a key, and any others in its slot. */
  public <T> T call(String key, Function<Jedis, T> work) {
    return onPrimary(key, (jedis, primary) -> work.apply(jedis));
  }

  /** The keys must share a slot. */
  public Object run(Script script, List<String> keys, List<String> arguments) {
    return call(keys.get(0), jedis -> script.run(jedis, keys, arguments));
  }

  /**
   * As {@link #call}, and returns only once a failover can no longer undo the result.
   *
   * @param recordOf the string key, written or found, that a result depends on; empty if none
   */
  public <T> T callReplicated(
      String key, Function<Jedis, T> work, Function<T, Optional<String>> recordOf) {
    return onPrimary(
        key,
        (jedis, primary) -> {
          T result = work.apply(jedis);
          int replicas = url.replicas().orElse(primary.replicas());
          if (replicas > 0) {
            recordOf.apply(result).ifPresent(record -> Replication.await(jedis, record, replicas));
          }
          return result;
        });
  }

  /** The host and port that take a key's writes. */
  public String serverOf(String key) {
    return primaryOf(key).server().toString();
  }

  /** When the server of the pinned keys became their primary. Only Sentinels tell that. */
  public Optional<Instant> primarySince() {
    return primaryOf(anyPinnedKey).since();
  }

  /** A connection that the caller owns, for a subscription. Its failures are Jedis's own. */
  public RedisConnection dedicated() {
    return RedisConnection.open(topology.primaryOf(anyPinnedKey).server());
  }

  private <T> T onPrimary(String key, BiFunction<Jedis, Primary, T> work) {
    Primary first = primaryOf(key);
    try {
      return pool.call(first.server(), jedis -> work.apply(jedis, first));
    } catch (JedisException failure) {
      topology.refresh();
      Primary second = primaryOf(key);
      if (second.server().equals(first.server())) {
        throw unavailable(first.server().toString(), failure);
      }
      try {
        return pool.call(second.server(), jedis -> work.apply(jedis, second));
      } catch (JedisException again) {
        throw unavailable(second.server().toString(), again);
      }
    }
  }

  private Primary primaryOf(String key) {
    try {
      return topology.primaryOf(key);
    } catch (JedisException e) {
      throw unavailable(url.toString(), e);
    }
  }

  private UnavailableException unavailable(String server, JedisException failure) {
    String said = Causes.message(failure);
    String at = "Redis at " + server;
    if (failure instanceof Replication.Unconfirmed) {
      return new NotReadyException(at + ": " + said);
    }
    if (failure instanceof JedisRedirectionException || said.matches("(TRYAGAIN|CROSSSLOT) .*")) {
      return new NotReadyException(
          isCluster()
              ? at + " is moving a slot: " + said
              : at + " is part of a cluster, so its URL must start with redis-cluster://");
    }
    return new UnavailableException(
        Secrets.hide(at + " failed: " + Causes.root(failure)), Secrets.ifHarmless(failure));
  }

  /** Called by a timer, to end calls that hang. Never blocks. */
  public void watch() {
    pool.watch();
  }

  @Override
  public void close() {
    pool.close();
  }
}
