package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects one command's orders, so that they change only the instances that the command is for.
 *
 * <p>A consumer obeys its newest order, and of one command's orders the narrowest. An order for a
 * group or a version therefore overrides all earlier ones, unless the same command repeats them.
 */
final class OrderBatch {
  /** A revoked order is overwritten, since consumers would take a deleted one for lost. */
  private static final String REVOKED = "revoked=true";

  private final Snapshot now;
  private final Attribution by;
  private final Map<Target, Order> orders = new HashMap<>();
  private final Set<Target> revoked = new HashSet<>();

  OrderBatch(Snapshot now, Attribution by) {
    this.now = now;
    this.by = by;
  }

  void put(Order order) {
    orders.put(order.target(), order);
  }

  boolean has(Target target) {
    return orders.containsKey(target);
  }

  void revoke(Target target) {
    revoked.add(target);
  }

  /** The stored orders that keep some of a group or a version offline. */
  Stream<Order> offlineOrdersWithin(Target wide) {
    Set<Target> ofOtherVersions = new HashSet<>();
    if (wide.reach() == Target.Reach.VERSION) {
      now.group(wide.group()).stream()
          .filter(each -> !each.version().equals(wide.name()))
          .forEach(each -> ofOtherVersions.addAll(Target.allOf(each.presence())));
    }
    return now.stored().orders().values().stream()
        .filter(order -> order.goal() == State.OFFLINE)
        .filter(order -> order.target().group().equals(wide.group()))
        .filter(order -> order.target().reach().compareTo(wide.reach()) > 0)
        .filter(order -> !ofOtherVersions.contains(order.target()));
  }

  /** Repeats the standing orders that keep some of a group or a version offline. */
  void keepOfflineWithin(Target wide) {
    offlineOrdersWithin(wide)
        .filter(order -> order.target().reach() != Target.Reach.RUN && !isOverridden(order))
        .forEach(order -> orders.putIfAbsent(order.target(), order));
  }

  private boolean isOverridden(Order offline) {
    Target target = offline.target();
    Stream<Order> rivals =
        now.group(target.group()).stream()
            .filter(each -> each.as(Target.Reach.INSTANCE).equals(target))
            .flatMap(each -> each.standingOrder().stream());
    return Stream.concat(rivals, now.order(Target.group(target.group())).stream())
        .anyMatch(each -> each.goal().isSubscribed() && each.sequence() > offline.sequence());
  }

  /**
   * Completes the batch with orders for single runs, so that each listed instance ends in its state
   * in {@code goals}, or else stays as it is.
   */
  Change toChange(
      Map<Instance, State> goals, @Nullable Rollout rollout, AuditEntry entry, List<String> notes) {
    // Keyed by run, because the healer passes an instance from an earlier snapshot, which does not
    // equal the present one.
    Map<String, State> wanted = new HashMap<>();
    goals.forEach((each, goal) -> wanted.put(each.run(), goal));
    for (Instance each : now.instances()) {
      State goal = wanted.getOrDefault(each.run(), each.goal());
      Optional<State> ordered =
          Target.allOf(each.presence()).stream()
              .map(orders::get)
              .filter(Objects::nonNull)
              .max(Comparator.comparing(order -> order.target().reach()))
              .map(Order::goal);
      if (ordered.map(state -> state != goal).orElse(wanted.containsKey(each.run()))) {
        // The command's name tells later rollouts whether they may use the instance.
        String command = each.takenOffByName().map(Order::command).orElse(Rollout.COMMAND);
        put(by.order(each.as(Target.Reach.RUN), goal, command, Duration.ZERO, true));
      }
    }
    Map<String, String> fields = new HashMap<>();
    revoked.forEach(target -> fields.put(target.field(), REVOKED));
    orders.forEach((target, order) -> fields.put(target.field(), order.text()));
    if (rollout != null) {
      fields.put(Rollout.field(rollout.group()), rollout.text());
    }
    return new Change(fields, rollout, goals, entry, notes);
  }
}
