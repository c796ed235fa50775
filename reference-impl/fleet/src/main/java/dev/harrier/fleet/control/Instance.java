package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Target;
import org.jspecify.annotations.Nullable;

/**
 * A live consumer.
 *
 * @param order the order that binds it, if any
 */
public record Instance(Presence presence, @Nullable Order order) {
  public String name() {
    return presence.identity().instance();
  }

  public String group() {
    return presence.identity().group();
  }

  public String version() {
    return presence.identity().version();
  }

  public String queue() {
    return presence.identity().queue();
  }

  public String run() {
    return presence.run();
  }

  /** The same for the instances of one process. */
  public String process() {
    return presence.identity().address() + ":" + presence.identity().pid();
  }

  /** Where it is heading, counting an order that it has yet to see. */
  public State goal() {
    return order == null || order.sequence() == presence.order() || presence.goal() == State.STOPPED
        ? presence.goal()
        : order.goal();
  }

  /** Whether it is consuming, and meant to go on. */
  public boolean serves() {
    return presence.state().isSubscribed() && goal().isSubscribed();
  }

  Target as(Target.Reach reach) {
    return Target.of(reach, presence);
  }
}
