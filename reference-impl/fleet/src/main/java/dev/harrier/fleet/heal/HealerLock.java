package dev.harrier.fleet.heal;

import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * Lets one healer at a time act on a group. The lock is kept through the cooldown, so that other
 * healers and a restarted one wait for that too.
 */
final class HealerLock {
  private static final Script HOLD = Script.beside(HealerLock.class, "hold.lua");

  private final Redis redis;
  private final String key;
  private final String token = UUID.randomUUID().toString();

  HealerLock(Redis redis, String group) {
    this.redis = redis;
    key = redis.pinned("harrier:healing:v1:" + group);
  }

  /** Takes or renews the lock for this long. False if another healer holds it. */
  boolean hold(Duration time) {
    return redis.run(HOLD, List.of(key), List.of(token, "" + time.toMillis())).equals(1L);
  }
}
