package dev.harrier.harness.stack.store.redis;

import dev.harrier.harness.stack.Endpoint;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/** A numbered database on whichever server the Sentinels name as the primary. */
public record SentinelSpace(SentinelGroup group, int database) implements RedisDatabase {
  /** The first Sentinel. */
  @Override
  public Endpoint endpoint() {
    return group.sentinels().endpoints().get(0);
  }

  @Override
  public Map<String, String> placeholders(InetSocketAddress via) {
    String nodes =
        Stream.concat(
                Stream.of(via),
                group.sentinels().endpoints().stream().skip(1).map(Endpoint::address))
            .map(Endpoint::authority)
            .collect(Collectors.joining(","));
    String password = onPrimary().password();
    return Map.of(
        "redis.sentinel.url",
            "redis-sentinel://default:%s@%s/%d#%s"
                .formatted(password, nodes, database, Sentinels.MASTER),
        "redis.sentinel.nodes", nodes,
        "redis.sentinel.host", via.getHostString(),
        "redis.sentinel.port", String.valueOf(via.getPort()),
        "redis.sentinel.master", Sentinels.MASTER,
        "redis.sentinel.password", password,
        "redis.sentinel.database", String.valueOf(database));
  }

  @Override
  public Optional<String> syncWrites(boolean on) {
    return onPrimary().syncWrites(on);
  }

  @Override
  public Jedis connect() {
    return onPrimary().connect();
  }

  private RedisSpace onPrimary() {
    return group.databaseOnPrimary(database);
  }
}
