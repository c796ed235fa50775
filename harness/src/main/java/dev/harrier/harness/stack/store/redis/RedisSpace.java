package dev.harrier.harness.stack.store.redis;

import dev.harrier.harness.stack.Endpoint;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisClientConfig;

/** A numbered database on one Redis server. */
public record RedisSpace(Endpoint endpoint, String password, int database)
    implements RedisDatabase {
  private static final int TIMEOUT_MILLIS = 10_000;

  @Override
  public Map<String, String> placeholders(InetSocketAddress via) {
    return Map.of(
        "redis.url", url(via),
        "redis.host", via.getHostString(),
        "redis.port", String.valueOf(via.getPort()),
        "redis.password", password,
        "redis.database", String.valueOf(database));
  }

  @Override
  public Optional<String> syncWrites(boolean on) {
    try (Jedis redis = connect()) {
      redis.configSet("appendfsync", on ? "always" : "no");
    }
    return Optional.of("appendfsync always");
  }

  /** A {@code redis://} URL through the given address. */
  public String url(InetSocketAddress via) {
    return "redis://default:" + password + "@" + Endpoint.authority(via) + "/" + database;
  }

  @Override
  public Jedis connect() {
    return connect(endpoint.address());
  }

  /** Opens a connection through the given address, which the caller closes. */
  public Jedis connect(InetSocketAddress via) {
    return connect(via, null, password, database);
  }

  static Jedis connect(
      InetSocketAddress via, @Nullable String user, String password, int database) {
    return new Jedis(
        new HostAndPort(via.getHostString(), via.getPort()),
        // Not Jedis's builder, which can turn off protocol negotiation only from version 8 on.
        new JedisClientConfig() {
          @Override
          public @Nullable String getUser() {
            return user;
          }

          @Override
          public String getPassword() {
            return password;
          }

          @Override
          public int getDatabase() {
            return database;
          }

          @Override
          public int getConnectionTimeoutMillis() {
            return TIMEOUT_MILLIS;
          }

          @Override
          public int getSocketTimeoutMillis() {
            return TIMEOUT_MILLIS;
          }

          @Override
          public boolean isAutoNegotiateProtocol() {
            return false;
          }
        });
  }

  @Override
  public String toString() {
    return "Redis database " + database + " at " + Endpoint.authority(endpoint.address());
  }
}
