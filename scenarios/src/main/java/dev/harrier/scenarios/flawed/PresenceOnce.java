package dev.harrier.scenarios.flawed;

import java.net.URI;
import redis.clients.jedis.Jedis;

/** Registers once and then only renews the key's TTL, which does nothing once the key has gone. */
public final class PresenceOnce {
  private static final int TTL_SECONDS = 10;

  private PresenceOnce() {}

  public static void main(String[] arguments) throws Exception {
    String key = "presence:" + Env.get("INSTANCE");
    try (Jedis redis = new Jedis(URI.create(Env.get("REDIS_URL")))) {
      redis.set(key, "online");
      Plain.subscribe(Env.factory().newConnection(), new Work());
      while (!Thread.currentThread().isInterrupted()) {
        redis.expire(key, TTL_SECONDS);
        Thread.sleep(1_000);
      }
    }
  }
}
