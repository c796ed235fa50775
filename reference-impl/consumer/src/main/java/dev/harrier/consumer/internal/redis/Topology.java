package dev.harrier.consumer.internal.redis;

import java.time.Instant;
import java.util.Optional;

/** Knows which server takes the writes for each key. Thread-safe. Its failures are Jedis's. */
interface Topology {
  /**
   * A server that takes writes.
   *
   * @param replicas how many replicas must have a write before a failover is sure to keep it
   * @param since when it became the primary, where that is known
   */
  record Primary(RedisConfig server, int replicas, Optional<Instant> since) {}

  static Topology of(RedisUrl url, ConnectionPool pool) {
    return switch (url.form()) {
      case SINGLE -> {
        Primary only = new Primary(url.data(), 0, Optional.empty());
        yield key -> only;
      }
      case SENTINEL -> new DiscoveredTopology(url.seeds(), new SentinelQuery(url), pool);
      case CLUSTER -> new DiscoveredTopology(url.seeds(), new ClusterQuery(url), pool);
    };
  }

  Primary primaryOf(String key);

  /** Looks again, because a call has failed. If nobody answers, what was known stays. */
  default void refresh() {}
}
