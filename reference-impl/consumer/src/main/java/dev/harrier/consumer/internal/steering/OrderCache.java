package dev.harrier.consumer.internal.steering;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A process's copy of the orders. When Redis has lost some, the copy keeps them and writes them
 * back, for the fleet tool and for instances that start later. Not thread-safe.
 */
final class OrderCache {
  private static final Logger LOG = LoggerFactory.getLogger(OrderCache.class);
  private static final Script RESTORE = Script.beside(OrderCache.class, "restore.lua");

  private final Redis redis;
  private StoredOrders known = StoredOrders.of(Map.of());

  /** The revision at which Redis last held exactly the copy; null while it holds less. */
  private @Nullable String agreed;

  OrderCache(Redis redis) {
    this.redis = redis;
  }

  /** Reads the whole hash only if its revision has changed. */
  StoredOrders refresh() {
    String revision =
        redis.call(jedis -> jedis.hget(redis.pinned(Keys.ORDERS), StoredOrders.REVISION));
    if (!requireNonNullElse(revision, "").equals(agreed)) {
      StoredOrders stored = StoredOrders.read(redis);
      known = known.updatedTo(stored);
      agreed = known.equals(stored) || restore(stored) ? known.revision() : null;
    }
    return known;
  }

  private boolean restore(StoredOrders stored) {
    List<String> arguments = new ArrayList<>(List.of(stored.revision()));
    known.fields().forEach((name, value) -> Collections.addAll(arguments, name, value));
    try {
      boolean written =
          redis.run(RESTORE, List.of(redis.pinned(Keys.ORDERS)), arguments).equals(1L);
      if (written) {
        LOG.warn("Redis had lost fleet orders, and this process has written them back");
      }
      return written;
    } catch (UnavailableException e) {
      LOG.debug("Lost orders cannot be written back, and are still obeyed", e);
      return false;
    }
  }
}
