package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.internal.redis.Redis;
import org.jspecify.annotations.Nullable;

/** Builds the store that an {@link Inbox} describes. */
public final class Stores {
  private Stores() {}

  @SuppressWarnings("unchecked") // Each kind of Inbox fixes H to its store's handler type.
  public static <H> Store<H> open(Inbox<H> inbox, Scope scope, @Nullable Redis redis) {
    if (inbox instanceof Inbox.Jdbc jdbc) {
      Store<JdbcHandler> store = new JdbcStore(jdbc, scope);
      return (Store<H>)
          (jdbc.redisCache() ? new CachedStore<>(store, needed(redis), scope) : store);
    }
    if (inbox instanceof Inbox.Claims claims) {
      return (Store<H>) new ClaimStore(needed(redis), scope, claims.lease());
    }
    return (Store<H>)
        (inbox instanceof Inbox.InRedis ? RedisStore.open(needed(redis), scope) : new NoStore());
  }

  private static Redis needed(@Nullable Redis redis) {
    if (redis == null) {
      throw new IllegalArgumentException(
          "this inbox needs Redis: call redis(url) on the broker's builder");
    }
    return redis;
  }
}
