package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The plan for giving a version its share: who is to consume, and the orders that get there. */
final class RolloutPlan {
  private static final String COMMAND = "canary";

  private final Rollout rollout;
  private final double share;
  private final Commander commander;
  private final Split split;
  private final List<Instance> chosen = new ArrayList<>();

  RolloutPlan(Rollout rollout, double share, List<Instance> group, Commander commander) {
    this.rollout = rollout;
    this.share = share;
    this.commander = commander;
    List<Instance> canaries = candidates(group, true);
    List<Instance> others = candidates(group, false);
    if (share > 0 && canaries.isEmpty()) {
      throw new Refusal(
          "No instance of version "
              + rollout.version()
              + " is available in "
              + rollout.group()
              + ".",
          false);
    }
    if (share < 1 && others.isEmpty()) {
      throw new Refusal(
          "No version but " + rollout.version() + " is available in " + rollout.group() + ".",
          false);
    }
    split = Split.nearest(share, new Split(canaries.size(), others.size()), rollout.floor());
    long consuming = Math.min(rollout.floor(), group.stream().filter(Instance::serves).count());
    if (split.total() < consuming && !commander.force()) {
      throw new Refusal(
          "That would leave "
              + split.total()
              + " consuming in place of "
              + consuming
              + ". Start more instances first.",
          true);
    }
    chosen.addAll(canaries.subList(0, split.canary()));
    chosen.addAll(others.subList(0, split.others()));
  }

  Split split() {
    return split;
  }

  /** Those that consume already come first, so that as few as possible change. */
  private List<Instance> candidates(List<Instance> group, boolean canary) {
    return Selector.spread(
            group.stream()
                .filter(each -> rollout.includes(each) == canary && !setAside(each))
                .toList())
        .stream()
        .sorted(
            Comparator.comparing(Instance::serves)
                .thenComparing(each -> each.goal().isSubscribed())
                .reversed())
        .toList();
  }

  /** An instance that an operator took off by name stays off. */
  private static boolean setAside(Instance instance) {
    Order order = instance.order();
    return instance.goal() == State.STOPPED
        || (instance.goal() == State.OFFLINE
            && order != null
            && !order.command().equals(COMMAND)
            && order.target().reach().compareTo(Target.Reach.INSTANCE) >= 0);
  }

  /** The first step, which takes nothing off. */
  Change bringOnline(String what) {
    Map<Instance, State> goals = new LinkedHashMap<>();
    chosen.forEach(
        each -> goals.put(each, each.goal().isSubscribed() ? each.goal() : State.ONLINE));
    return change(goals, new ArrayList<>(), List.of(), what + ", step 1 of 2");
  }

  /** The second step, for the fleet as it is by then. */
  Change takeOffline(Snapshot now, String what) {
    Set<String> keep = chosen.stream().map(Instance::run).collect(Collectors.toSet());
    List<Instance> group = now.group(rollout.group());
    if (group.stream().filter(each -> keep.contains(each.run()) && each.serves()).count()
        < keep.size()) {
      throw new Refusal("An instance stopped consuming meanwhile, so none was taken off.", false);
    }
    Map<Instance, State> goals = new LinkedHashMap<>();
    List<Order> orders = new ArrayList<>();
    for (Instance each : group) {
      if (!setAside(each)) {
        goals.put(each, keep.contains(each.run()) ? each.goal() : State.OFFLINE);
      } else if (each.order() != null && each.goal() == State.OFFLINE) {
        orders.add(each.order()); // Given again, or the order for its version would be the newer.
      }
    }
    if (!commander.force()) {
      now.requireCover(group.stream().filter(each -> !keep.contains(each.run())).toList());
    }
    // All or nothing binds later instances too. In between, they start as they were built to.
    Set<Target> versions = new HashSet<>();
    versions.add(new Target(Target.Reach.VERSION, rollout.group(), rollout.version()));
    group.forEach(each -> versions.add(each.as(Target.Reach.VERSION)));
    for (Target version : share == 0 || share == 1 ? versions : Set.<Target>of()) {
      boolean wanted = version.name().equals(rollout.version()) == (share == 1);
      orders.add(order(version, wanted ? State.ONLINE : State.OFFLINE));
    }
    return change(goals, orders, List.copyOf(versions), what + ", step 2 of 2");
  }

  private Change change(
      Map<Instance, State> goals, List<Order> orders, List<Target> revoked, String what) {
    // Not by name: the next instance of that name may be of another version.
    goals.forEach((each, goal) -> orders.add(order(each.as(Target.Reach.RUN), goal)));
    String whom = "version " + rollout.version() + " in group " + rollout.group();
    return new Change(orders, revoked, goals, commander.entry(whom, what));
  }

  private Order order(Target target, State goal) {
    return commander.by().order(target, goal, COMMAND, Duration.ZERO);
  }
}
