package dev.harrier.harness.stack;

import java.net.InetSocketAddress;
import java.net.URI;
import redis.clients.jedis.Jedis;

/** A numbered Redis database that was empty when its sandbox opened. */
public record RedisSpace(Endpoint endpoint, String password, int database) {
  /** A {@code redis://} URL through the given address. */
  public String url(InetSocketAddress via) {
    return "redis://default:" + password + "@" + Endpoint.authority(via) + "/" + database;
  }

  /** Opens a direct connection, which the caller closes. */
  public Jedis connect() {
    return new Jedis(URI.create(url(endpoint.address())), 10_000);
  }

  @Override
  public String toString() {
    return "Redis database " + database + " at " + Endpoint.authority(endpoint.address());
  }
}
