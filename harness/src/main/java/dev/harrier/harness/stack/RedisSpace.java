package dev.harrier.harness.stack;

import java.net.InetSocketAddress;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;

/** A numbered Redis database that was empty when its sandbox opened. */
public record RedisSpace(Endpoint endpoint, String password, int database) {
  /** A {@code redis://} URL through the given address. */
  public String url(InetSocketAddress via) {
    return "redis://default:" + password + "@" + Endpoint.authority(via) + "/" + database;
  }

  /** Opens a direct connection, which the caller closes. */
  public Jedis connect() {
    return connect(endpoint.address());
  }

  /** Opens a connection through the given address, which the caller closes. */
  public Jedis connect(InetSocketAddress via) {
    return new Jedis(
        new HostAndPort(via.getHostString(), via.getPort()),
        DefaultJedisClientConfig.builder()
            .password(password)
            .database(database)
            .timeoutMillis(10_000)
            .autoNegotiateProtocol(false)
            .build());
  }

  @Override
  public String toString() {
    return "Redis database " + database + " at " + Endpoint.authority(endpoint.address());
  }
}
