package dev.harrier.harness.stack.store.redis;

import dev.harrier.harness.stack.Sandbox;
import dev.harrier.harness.stack.StoreSpace;
import redis.clients.jedis.Jedis;

/** A numbered Redis database that was empty when its sandbox opened. */
public interface RedisDatabase extends StoreSpace {
  /** Where a subject keeps its keys: behind the Sentinels if it uses them. */
  static RedisDatabase in(Sandbox sandbox) {
    return sandbox.spaces().containsKey(SentinelStore.ID)
        ? sandbox.space(SentinelSpace.class)
        : sandbox.space(RedisSpace.class);
  }

  int database();

  /** Opens a direct connection to the server that takes its writes now, which the caller closes. */
  Jedis connect();
}
