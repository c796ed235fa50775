package dev.harrier.consumer.internal.redis;

import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.support.Secrets;
import dev.harrier.consumer.internal.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/**
 * Learns the primaries by asking the servers that a URL lists. It asks after each failure, and in
 * the background while it is in use, since an old primary goes on answering for some seconds after
 * a planned failover.
 */
final class DiscoveredTopology implements Topology {
  private static final Logger LOG = LoggerFactory.getLogger(DiscoveredTopology.class);
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  /**
   * One server's answer.
   *
   * @param primaries the servers that take writes
   * @param peers further servers that can be asked
   */
  record Layout(
      Function<String, Primary> byKey, Set<RedisConfig> primaries, List<RedisConfig> peers) {}

  /** Asks one server, and throws one of Jedis's exceptions if it does not know. */
  interface Query {
    Layout ask(Jedis jedis, RedisConfig asked);
  }

  private final List<RedisConfig> seeds;
  private final Query query;
  private final ConnectionPool pool;
  private final Executor background = Threads.serial("redis-topology");
  private final AtomicBoolean asking = new AtomicBoolean();

  private volatile @Nullable Layout layout;
  private volatile Deadline due = Deadline.now();

  /** The position of the server that answered last. */
  private volatile int answered;

  DiscoveredTopology(List<RedisConfig> seeds, Query query, ConnectionPool pool) {
    this.seeds = seeds;
    this.query = query;
    this.pool = pool;
  }

  @Override
  public Primary primaryOf(String key) {
    Layout known = layout;
    if (known == null) {
      known = discover(answered);
    } else if (due.passed() && asking.compareAndSet(false, true)) {
      background.execute(
          () -> {
            try {
              discoverOrKeep(answered);
            } finally {
              asking.set(false);
            }
          });
    }
    return known.byKey().apply(key);
  }

  /** Begins with another server, since one that is cut off from the rest names the old primary. */
  @Override
  public void refresh() {
    discoverOrKeep(answered + 1);
  }

  private void discoverOrKeep(int first) {
    try {
      discover(first);
    } catch (JedisException e) {
      due = Deadline.after(INTERVAL);
      LOG.debug("Redis's primaries are taken to be as they were: {}", e.getMessage());
    }
  }

  /** Takes no lock, so that callers do not queue up behind a server that is silent. */
  private Layout discover(int first) {
    Layout before = layout;
    List<RedisConfig> servers =
        Stream.concat(seeds.stream(), before == null ? Stream.empty() : before.peers().stream())
            .distinct()
            .toList();
    List<String> failures = new ArrayList<>();
    for (int i = 0; i < servers.size(); i++) {
      int position = (first + i) % servers.size();
      RedisConfig server = servers.get(position);
      try {
        Layout found = pool.call(server, jedis -> query.ask(jedis, server));
        layout = found;
        answered = position;
        due = Deadline.after(INTERVAL);
        if (before != null && !before.primaries().equals(found.primaries())) {
          LOG.info("Redis now takes writes at {}", found.primaries());
          pool.closeIdle();
        }
        return found;
      } catch (JedisException e) {
        failures.add(server + ": " + Secrets.hide(Causes.message(Causes.root(e))));
      }
    }
    throw new JedisException("no server names a primary (" + String.join("; ", failures) + ")");
  }
}
