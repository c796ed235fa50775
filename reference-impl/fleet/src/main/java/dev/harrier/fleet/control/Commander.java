package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
    return fleet.apply(
        now -> {
          List<Instance> picked = selector.pick(now, action);
          List<Target> targets = selector.targets(picked, action);
          if (picked.isEmpty() && (targets.isEmpty() || !force)) {
            throw new Refusal("No live instance matches " + selector + ".", !targets.isEmpty());
          }
          return change(now, action, picked, targets, selector.toString(), within);
        },
        patience);
  }

  /** Drains or ends one instance, which need not be listed any more: a wedged one is not. */
  public CommandResult retire(Action action, Instance instance, Duration within)
      throws InterruptedException {
    List<Target> run = List.of(instance.as(Target.Reach.RUN));
    return fleet.apply(
        now -> change(now, action, List.of(instance), run, instance.name(), within), patience);
  }

  private Change change(
      Snapshot now,
      Action action,
      List<Instance> picked,
      List<Target> targets,
      String whom,
      Duration within) {
    if (!force && !action.goal.isSubscribed()) {
      now.requireCover(picked);
    }
    Map<Instance, State> awaited = new LinkedHashMap<>();
    picked.forEach(each -> awaited.put(each, action.goal));
    return new Change(
        targets.stream().map(each -> by.order(each, action.goal, action.text(), within)).toList(),
        List.of(),
        awaited,
        entry(whom, action.text()));
  }

  AuditEntry entry(String whom, String what) {
    return AuditEntry.of(whom, what + (force ? " (forced)" : ""), by);
  }
}
