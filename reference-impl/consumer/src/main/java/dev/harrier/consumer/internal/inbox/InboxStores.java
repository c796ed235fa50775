package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.internal.redis.Redis;
import org.jspecify.annotations.Nullable;

/** Builds the store that an {@link Inbox} describes. */
public final class InboxStores {
  private InboxStores() {}

  @SuppressWarnings("unchecked") // Each kind of Inbox fixes H to its store's handler type.
  public static <H> InboxStore<H> open(Inbox<H> inbox, InboxScope scope, @Nullable Redis redis) {
    if (inbox instanceof Inbox.Jdbc jdbc) {
      TransactionalStore<JdbcHandler> store = new JdbcStore(jdbc, scope);
      return (InboxStore<H>)
          (jdbc.redisCache() ? new CachedStore<>(store, needed(redis), scope) : store);
    }
    if (inbox instanceof Inbox.Claims claims) {
      return (InboxStore<H>) new ClaimStore(needed(redis), scope, claims.lease());
    }
    return (InboxStore<H>)
        (inbox instanceof Inbox.InRedis ? new RedisStore(needed(redis), scope) : new NoStore());
  }

  private static Redis needed(@Nullable Redis redis) {
    if (redis == null) {
      throw new IllegalArgumentException(
          "this inbox needs Redis: call redis(url) on the broker's builder");
    }
    return redis;
  }
}
