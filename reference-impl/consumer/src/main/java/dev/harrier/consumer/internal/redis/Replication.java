package dev.harrier.consumer.internal.redis;

import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.Response;
import redis.clients.jedis.exceptions.JedisException;

/** Waits until replicas have a record, so that a failover cannot lose it. */
final class Replication {
  /** Ends before the socket's timeout does. */
  private static final int WAIT_MILLIS = RedisConfig.TIMEOUT_MILLIS / 2;

  /**
   * WAIT covers only what came before this connection's last write. A record that was merely found
   * may have been written by a consumer whose own wait failed, so it is written again, unchanged.
   */
  private static final String REWRITE =
      "local value = redis.call('GET', KEYS[1])"
          + " if value then redis.call('SET', KEYS[1], value, 'KEEPTTL') end";

  /** The primary has the record, and too few replicas said in time that they have it. */
  static final class Unconfirmed extends JedisException {
    private static final long serialVersionUID = 1;

    private Unconfirmed(long confirmed, int needed) {
      super(
          ("%d of %d replicas confirmed a write, which a failover could therefore lose."
                  + " Bring a replica back, or accept that risk with replicas=%d in the Redis URL")
              .formatted(confirmed, needed, confirmed));
    }
  }

  private Replication() {}

  /** Replicas apply writes in order, so they then also have all that came before the record. */
  static void await(Jedis jedis, String record, int replicas) {
    try (Pipeline pipeline = jedis.pipelined()) {
      Response<Object> rewritten = pipeline.sendCommand(Command.EVAL, REWRITE, "1", record);
      Response<Object> confirmed =
          pipeline.sendCommand(Command.WAIT, "" + replicas, "" + WAIT_MILLIS);
      pipeline.sync();
      rewritten.get(); // Throws if Redis refused the write.
      if ((Long) confirmed.get() < replicas) {
        throw new Unconfirmed((Long) confirmed.get(), replicas);
      }
    }
  }
}
