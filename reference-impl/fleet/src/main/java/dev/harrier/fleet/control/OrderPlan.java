package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns online, offline, degrade, drain or exit into orders. It does no I/O. */
final class OrderPlan {
  private final Snapshot now;
  private final Action action;
  private final Attribution by;
  private final Duration within;
  private final boolean force;
  private final OrderBatch batch;

  OrderPlan(Snapshot now, Action action, Attribution by, Duration within, boolean force) {
    this.now = now;
    this.action = action;
    this.by = by;
    this.within = within;
    this.force = force;
    batch = new OrderBatch(now, by);
  }

  Change forSelection(Selector selector) {
    List<Instance> matches = selector.matches(now);
    List<Instance> allowed = matches.stream().filter(each -> mayChange(each, selector)).toList();
    List<Instance> spared = matches.stream().filter(each -> !mayChange(each, selector)).toList();
    List<String> notes = spared.isEmpty() ? List.of() : List.of(whySpared(spared));
    if (!spared.isEmpty() && (allowed.isEmpty() || !selector.names().isEmpty())) {
      throw new Refusal("Nothing was changed. " + notes.get(0));
    }
    List<Instance> picked = selector.limit(allowed, action);
    List<Target> targets = selector.targets(picked, action);
    if (picked.isEmpty() && (targets.isEmpty() || !force)) {
      String none = "No live instance matches " + selector + ".";
      throw targets.isEmpty() ? new Refusal(none) : Refusal.forcible(none);
    }
    return change(picked, targets, selector.toString(), notes);
  }

  /** For one run, which need not be listed. */
  Change forRun(Instance instance) {
    List<Target> run = List.of(instance.as(Target.Reach.RUN));
    return change(List.of(instance), run, instance.name(), List.of());
  }

  private boolean mayChange(Instance instance, Selector selector) {
    if (instance.hasWork() || !action.goal.isSubscribed()) {
      return true;
    }
    boolean named = selector.version() != null || !selector.names().isEmpty();
    return action == Action.ONLINE
        && (named || !now.isExcluded(instance.group(), instance.version()));
  }

  private String whySpared(List<Instance> spared) {
    return action == Action.DEGRADE
        ? "Degrading starts no consumer, so what is offline stays so (" + spared.size() + ")."
        : RolloutPlan.staysOut(spared.stream().map(Instance::version).distinct().toList());
  }

  private Change change(
      List<Instance> picked, List<Target> targets, String whom, List<String> notes) {
    if (!force && !action.goal.isSubscribed()) {
      now.requireConsumersLeft(picked);
    }
    for (Target target : targets) {
      List<Instance> included =
          picked.stream().filter(each -> each.as(target.reach()).equals(target)).toList();
      switch (action) {
        case ONLINE -> online(target, included);
        case DEGRADE -> degrade(target, included);
        case OFFLINE, DRAIN, EXIT -> takeOff(target);
      }
    }
    Map<Instance, State> goals = new LinkedHashMap<>();
    picked.forEach(each -> goals.put(each, action.goal));
    return batch.toChange(goals, null, AuditEntry.of(whom, action.text(), by, force), notes);
  }

  private void takeOff(Target target) {
    boolean excluded =
        target.reach() == Target.Reach.VERSION && now.isExcluded(target.group(), target.name());
    // The command's name is what marks a version as excluded, and it must stay so.
    batch.put(
        by.order(target, action.goal, excluded ? Rollout.COMMAND : action.text(), within, true));
  }

  private void online(Target target, List<Instance> included) {
    batch.put(order(target));
    if (!target.reach().isWide()) {
      return;
    }
    for (Order offline : batch.offlineOrdersWithin(target).toList()) {
      Target part = offline.target();
      if (part.reach() == Target.Reach.VERSION && now.isExcluded(part.group(), part.name())) {
        batch.put(offline);
      } else if (target.reach() == Target.Reach.GROUP
          || included.stream().anyMatch(each -> each.as(part.reach()).equals(part))) {
        batch.revoke(part);
      }
    }
    keepNamedInstancesOn(included);
  }

  /** Replaces no order that keeps instances offline, or those would consume when they restart. */
  private void degrade(Target target, List<Instance> included) {
    if (!target.reach().isWide() || startsOffline(target)) {
      if (included.isEmpty()) {
        throw new Refusal("Its instances are to start offline, and degrading starts no consumer.");
      }
      for (Instance each : included) {
        boolean off = each.standingOrder().filter(o -> o.goal() == State.OFFLINE).isPresent();
        batch.put(order(each.as(off ? Target.Reach.RUN : Target.Reach.INSTANCE)));
      }
    } else {
      batch.put(order(target));
      batch.keepOfflineWithin(target);
      keepNamedInstancesOn(included);
    }
  }

  private boolean startsOffline(Target wide) {
    return Stream.of(Target.group(wide.group()), wide)
        .map(now::order)
        .flatMap(Optional::stream)
        .max(Order.PRECEDENCE)
        .filter(order -> order.goal() == State.OFFLINE)
        .isPresent();
  }

  /** A version's repeated order would otherwise override an instance that was put on by name. */
  private void keepNamedInstancesOn(List<Instance> included) {
    for (Instance each : included) {
      Target name = each.as(Target.Reach.INSTANCE);
      if (batch.has(each.as(Target.Reach.VERSION))
          && each.standingOrder()
              .filter(order -> order.target().equals(name) && order.goal().isSubscribed())
              .isPresent()) {
        batch.put(order(name));
      }
    }
  }

  /** An order to degrade wakes a standby only if the order that it replaces would have. */
  private Order order(Target target) {
    boolean wakes =
        action != Action.DEGRADE
            || target.reach() == Target.Reach.RUN
            || now.order(target)
                .filter(old -> old.goal().isSubscribed() && old.wakes())
                .isPresent();
    return by.order(target, action.goal, action.text(), within, wakes);
  }
}
