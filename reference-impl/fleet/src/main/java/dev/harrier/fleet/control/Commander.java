package dev.harrier.fleet.control;

import java.time.Duration;
import java.util.function.Function;

/**
 * Gives one operator's commands.
 *
 * @param force lets a command leave a queue with no consumer
 * @param patience how long the instances may take to reach their state
 */
public record Commander(Fleet fleet, Attribution by, boolean force, Duration patience) {

  /** {@code within} shortens a drain; zero leaves each instance its own deadline. */
  public CommandResult send(Action action, Selector selector, Duration within)
      throws InterruptedException {
    return apply(now -> new OrderPlan(now, action, by, within, force).forSelection(selector));
  }

  /** Drains or ends one instance, which need not be listed any more. */
  public CommandResult retire(Action action, Instance instance, Duration within)
      throws InterruptedException {
    return apply(now -> new OrderPlan(now, action, by, within, force).forRun(instance));
  }

  CommandResult apply(Function<Snapshot, Change> planner) throws InterruptedException {
    return new ChangeWriter(fleet).apply(planner, patience);
  }
}
