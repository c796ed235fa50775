package dev.harrier.scenarios.flawed;

import java.net.URI;
import java.util.List;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** Logs a failed write to Redis and acks all the same, so that write is never made. */
public final class SwallowedError {
  private static final String APPLY_ONCE =
      "if redis.call('SET', KEYS[1], 1, 'NX') then redis.call('RPUSH', KEYS[2], ARGV[1]) end";
  private static final int TIMEOUT_MILLIS = 30_000;

  private Jedis redis = connect();

  private SwallowedError() {}

  public static void main(String[] arguments) throws Exception {
    SwallowedError service = new SwallowedError();
    OneAtATime.handle(
        (channel, delivery) -> {
          service.save(delivery.getProperties().getMessageId());
          Handler.ack(channel, delivery);
        });
  }

  private static Jedis connect() {
    return new Jedis(URI.create(Env.get("REDIS_URL")), TIMEOUT_MILLIS);
  }

  private void save(String id) {
    try {
      redis.eval(APPLY_ONCE, List.of("seen:" + id, "effects"), List.of(id));
    } catch (JedisException e) {
      System.err.println("Cannot save " + id + ": " + e);
      Jedis broken = redis;
      redis = connect();
      broken.close();
    }
  }
}
