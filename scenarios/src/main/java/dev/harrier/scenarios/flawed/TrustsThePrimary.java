package dev.harrier.scenarios.flawed;

import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.util.IOUtils;

/**
 * Follows the Sentinels to each new primary, and acknowledges as soon as the primary has answered.
 * Replication is asynchronous, so the next primary may never have had that write.
 */
public final class TrustsThePrimary {
  private @Nullable Jedis connection;

  private TrustsThePrimary() {}

  public static void main(String[] arguments) throws Exception {
    Work work = new Work();
    TrustsThePrimary redis = new TrustsThePrimary();
    Supervisor.handle(
        (channel, delivery) -> {
          redis.appendOnce(work.prepare(delivery));
          Handler.ack(channel, delivery);
        });
  }

  /** Tries until some primary has taken the write. */
  private synchronized void appendOnce(String id) throws InterruptedException {
    while (true) {
      try {
        if (connection == null) {
          connection = connect();
        }
        connection.eval(Work.APPEND_ONCE, Work.keysOf(id), List.of(id));
        return;
      } catch (JedisException e) {
        System.err.println("Redis failed: " + e);
        IOUtils.closeQuietly(connection);
        connection = null;
        Thread.sleep(Supervisor.PAUSE_MILLIS);
      }
    }
  }

  private static Jedis connect() {
    List<String> primary;
    try (Jedis sentinel = new Jedis(Env.get("SENTINEL_HOST"), Env.number("SENTINEL_PORT", 0))) {
      primary = sentinel.sentinelGetMasterAddrByName(Env.get("MASTER"));
    }
    Jedis jedis = new Jedis(primary.get(0), Integer.parseInt(primary.get(1)));
    jedis.auth(Env.get("REDIS_PASSWORD"));
    jedis.select(Env.number("REDIS_DATABASE", 0));
    return jedis;
  }
}
