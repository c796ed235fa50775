package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.Heartbeat;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.StoredOrders;
import dev.harrier.consumer.internal.steering.Target;
import java.util.List;
import java.util.Optional;

/**
 * A consumer that Redis lists.
 *
 * @param goal the state that it is heading for, counting an order that it has yet to see
 * @param orders those whose targets include it, the one that takes precedence last
 */
public record Instance(Heartbeat heartbeat, State goal, List<Order> orders) {
  public static Instance of(Heartbeat heartbeat, StoredOrders stored) {
    Presence presence = heartbeat.presence();
    State goal =
        presence.goal() == State.STOPPED
            ? State.STOPPED
            : stored.next(presence, false).map(Order::goal).orElse(presence.goal());
    return new Instance(heartbeat, goal, stored.concerning(presence).toList());
  }

  public Presence presence() {
    return heartbeat.presence();
  }

  public String name() {
    return presence().identity().instance();
  }

  public String group() {
    return presence().identity().group();
  }

  public String version() {
    return presence().identity().version();
  }

  public String queue() {
    return presence().identity().queue();
  }

  public String run() {
    return presence().run();
  }

  /** The same for the instances of one process. */
  public String process() {
    return presence().identity().address() + ":" + presence().identity().pid();
  }

  /** Whether it is meant to consume, though it may be starting, recovering or wedged. */
  public boolean hasWork() {
    return goal.isSubscribed();
  }

  /** Whether it is subscribed, and its handlers are stuck. */
  public boolean isWedged() {
    return heartbeat.wedged() && presence().state().isSubscribed();
  }

  /** Whether it is consuming now. */
  public boolean consumes() {
    return presence().state().isSubscribed() && !isWedged();
  }

  /** Whether it is consuming, and meant to go on. */
  public boolean serves() {
    return consumes() && hasWork();
  }

  /** The order by which an operator took this instance off by name, if it is still off. */
  Optional<Order> takenOffByName() {
    Optional<Order> found = Optional.empty();
    for (Order order : orders) {
      if (order.goal().isSubscribed()) {
        found = Optional.empty();
      } else if (!order.target().reach().isWide() && !order.command().equals(Rollout.COMMAND)) {
        found = Optional.of(order);
      }
    }
    return found.filter(order -> !hasWork());
  }

  /** Whether rollouts must leave it as it is. */
  boolean isSetAside() {
    return goal == State.STOPPED || takenOffByName().isPresent();
  }

  /** The order that it would start under if it were restarted. */
  Optional<Order> standingOrder() {
    return orders.stream()
        .filter(order -> order.target().reach() != Target.Reach.RUN)
        .max(Order.PRECEDENCE);
  }

  Target as(Target.Reach reach) {
    return Target.of(reach, presence());
  }
}
