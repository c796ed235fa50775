package dev.harrier.consumer.internal.steering;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The orders in Redis at one moment.
 *
 * @param revision changes with every command; empty before the first
 */
public record StoredOrders(String revision, Map<Target, Order> orders) {
  /** The field, in the hash of orders, that holds the latest sequence. */
  static final String REVISION = "revision";

  public static StoredOrders read(Redis redis) {
    Map<String, String> stored = redis.call(jedis -> jedis.hgetAll(Keys.ORDERS));
    Map<Target, Order> orders = new HashMap<>();
    stored.forEach(
        (field, text) -> Order.parse(field, text).ifPresent(o -> orders.put(o.target(), o)));
    return new StoredOrders(stored.getOrDefault(REVISION, ""), orders);
  }

  /** The order that binds a consumer. */
  public Optional<Order> binding(Presence consumer) {
    return concerning(consumer).max(Order.PRECEDENCE);
  }

  /** The order that binds a consumer, unless it has taken that up already. */
  Optional<Order> unseen(Presence consumer) {
    return binding(consumer).filter(order -> order.sequence() != consumer.order());
  }

  Stream<Order> concerning(Presence consumer) {
    return Target.allOf(consumer).stream().map(orders::get).filter(Objects::nonNull);
  }
}
