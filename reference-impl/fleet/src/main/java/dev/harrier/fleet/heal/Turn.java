package dev.harrier.fleet.heal;

import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * The right to act on a group, which one healer has at a time. It outlasts the action by the
 * cooldown, so that binds every healer, and a restarted one too.
 */
final class Turn {
  private static final Script HOLD = Script.beside(Turn.class, "hold.lua");

  private final Redis redis;
  private final String key;
  private final String token = UUID.randomUUID().toString();

  Turn(Redis redis, String group) {
    this.redis = redis;
    key = "harrier:healing:v1:" + group;
  }

  /** Takes or keeps the turn for so long from now. False if it is another's. */
  boolean hold(Duration time) {
    return redis.run(HOLD, List.of(key), List.of(token, "" + time.toMillis())).equals(1L);
  }
}
