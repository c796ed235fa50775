package dev.harrier.consumer.internal.steering;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The hash of orders in Redis at one moment. Each field but the revision starts with the sequence
 * of the command that wrote it, so of two copies of a field the newer one can be told.
 *
 * @param fields the whole hash, with revoked orders and the fleet tool's own records
 * @param orders the fields that are orders in force
 */
public record StoredOrders(Map<String, String> fields, Map<Target, Order> orders) {
  /** The fleet tool deletes an order for an instance that is gone once it is this old. */
  public static final Duration KEPT_FOR = Duration.ofDays(7);

  /** The field that holds the latest sequence. */
  static final String REVISION = "revision";

  private static final Pattern SEQUENCE = Pattern.compile("(?:sequence=)?(\\d{1,18})(?:&|$)");

  public static StoredOrders read(Redis redis) {
    return of(redis.call(jedis -> jedis.hgetAll(redis.pinned(Keys.ORDERS))));
  }

  public static StoredOrders of(Map<String, String> fields) {
    Map<Target, Order> orders = new HashMap<>();
    fields.forEach(
        (field, text) -> Order.parse(field, text).ifPresent(o -> orders.put(o.target(), o)));
    return new StoredOrders(Map.copyOf(fields), orders);
  }

  /** Changes with every command, and is empty before the first. */
  public String revision() {
    return fields.getOrDefault(REVISION, "");
  }

  /** The sequence of the command that wrote a field, or 0 if there is no such field. */
  public long sequenceOf(String field) {
    Matcher found = SEQUENCE.matcher(fields.getOrDefault(field, ""));
    return found.lookingAt() ? Long.parseLong(found.group(1)) : 0;
  }

  /** The orders whose targets include a consumer, the one that takes precedence last. */
  public Stream<Order> concerning(Presence consumer) {
    return Target.allOf(consumer).stream()
        .map(orders::get)
        .filter(Objects::nonNull)
        .sorted(Order.PRECEDENCE);
  }

  /** The order that takes precedence for a consumer. */
  public Optional<Order> binding(Presence consumer) {
    return concerning(consumer).max(Order.PRECEDENCE);
  }

  /**
   * The order that a consumer has yet to carry out. It is never older than one that it has seen.
   *
   * @param starting whether this is the first time that the consumer reads its orders
   */
  public Optional<Order> next(Presence consumer, boolean starting) {
    // What its group was told before it started is no reason to wake a standby.
    boolean standby = starting && consumer.goal() == State.OFFLINE;
    List<Order> unseen = concerning(consumer).filter(o -> o.sequence() > consumer.order()).toList();
    Optional<Order> next = Optional.empty();
    for (Order order : unseen) {
      boolean off = next.map(Order::goal).orElse(consumer.goal()) == State.OFFLINE;
      boolean mayWake = order.wakes() && !(standby && order.target().reach() == Target.Reach.GROUP);
      if (!off || mayWake || !order.goal().isSubscribed()) {
        next = Optional.of(order);
      }
    }
    return next;
  }

  /**
   * What a later read shows, with all that Redis has lost since this one put back. Redis loses
   * commands when it restarts from an old snapshot or fails over to a replica that was behind. If
   * nothing was lost, the result equals {@code later}.
   */
  public StoredOrders updatedTo(StoredOrders later) {
    long mine = sequenceOf(REVISION);
    long theirs = later.sequenceOf(REVISION);
    List<String> newer =
        fields.keySet().stream()
            .filter(field -> !field.equals(REVISION) && sequenceOf(field) > later.sequenceOf(field))
            .toList();
    // A command given after the loss raises the revision again, so the fields are compared too.
    if (newer.isEmpty()
        || (theirs >= mine && newer.stream().allMatch(field -> mayBeDeleted(field, later)))) {
      return later;
    }
    Map<String, String> merged = new HashMap<>(later.fields);
    newer.forEach(field -> merged.put(field, fields.get(field)));
    merged.put(REVISION, Long.toString(Math.max(mine, theirs + 1)));
    return of(merged);
  }

  /**
   * Whether the fleet tool could have deleted a field on purpose. It deletes old ones, by its own
   * clock, and its first release also deletes the orders for versions.
   */
  private boolean mayBeDeleted(String field, StoredOrders later) {
    long age = later.sequenceOf(REVISION) - sequenceOf(field);
    return !later.fields.containsKey(field)
        && (field.startsWith(Target.Reach.VERSION + ":") || age > KEPT_FOR.minusDays(1).toMillis());
  }
}
