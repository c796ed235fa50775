package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which instances are to consume for a version to have its share, and the two changes that get
 * there. Only the canary and the baseline take part. It does no I/O.
 */
final class RolloutPlan {
  private final Rollout rollout;
  private final String version;
  private final double share;
  private final Attribution by;
  private final boolean force;

  /** The versions that are left with a share. */
  private final Set<String> sharing;

  private final List<Instance> chosen;

  RolloutPlan(
      Snapshot now, Rollout rollout, String version, double share, Attribution by, boolean force) {
    this.rollout = rollout;
    this.version = version;
    this.share = share;
    this.by = by;
    this.force = force;
    sharing = new TreeSet<>(rollout.baseline().keySet());
    sharing.add(rollout.version());
    boolean takesPart = sharing.contains(version);
    sharing.removeIf(each -> each.equals(version) ? share == 0 : share == 1);
    InstanceChoice choice = new InstanceChoice(rollout);
    List<Instance> named = choice.available(now, version::equals);
    List<Instance> others =
        choice.available(now, each -> !each.equals(version) && sharing.contains(each));
    if (share > 0 && named.isEmpty()) {
      throw unavailable(List.of(version));
    }
    if (share < 1 && others.isEmpty()) {
      throw unavailable(sharing.stream().filter(each -> !each.equals(version)).toList());
    }
    if (!takesPart) {
      // 0% for a third version takes that off, and leaves the canary in progress as it is.
      chosen = others.stream().filter(Instance::hasWork).toList();
    } else if (isRollback()) {
      chosen = choice.baselineAmong(share == 0 ? others : named);
    } else {
      Split split = Split.nearest(share, new Split(named.size(), others.size()), rollout.floor());
      chosen = new ArrayList<>(named.subList(0, split.canary()));
      chosen.addAll(others.subList(0, split.others()));
    }
    long consuming =
        Math.min(
            rollout.floor(), now.group(rollout.group()).stream().filter(Instance::serves).count());
    if (chosen.size() < consuming && !force) {
      throw Refusal.forcible(
          "That would leave %s consuming in place of %s. Start more instances first."
              .formatted(chosen.size(), consuming));
    }
  }

  private Refusal unavailable(List<String> versions) {
    return new Refusal(
        versions.isEmpty()
            ? "No version but %s is known to have had the work in %s. Give the version that is to have it a share."
                .formatted(version, rollout.group())
            : "No instance of version %s is available in %s."
                .formatted(String.join(" or ", versions), rollout.group()));
  }

  private boolean isRollback() {
    return sharing.equals(rollout.baseline().keySet());
  }

  String group() {
    return rollout.group();
  }

  String version() {
    return version;
  }

  Split split() {
    int named = (int) chosen.stream().filter(each -> each.version().equals(version)).count();
    return new Split(named, chosen.size() - named);
  }

  static String staysOut(Collection<String> versions) {
    String sentence =
        versions.size() == 1
            ? "Version %s stays offline until it is named."
            : "Versions %s stay offline until they are named.";
    return sentence.formatted(String.join(" and ", versions));
  }

  /** The first step, which stores the record and takes nothing off. */
  Change bringOnline(Snapshot now, String what) {
    Map<Instance, State> goals = new LinkedHashMap<>();
    chosen.forEach(
        each -> goals.put(each, each.hasWork() ? each.goal() : mode(each.orders().stream())));
    return new OrderBatch(now, by)
        .toChange(goals, rollout, entry(what + ", step 1 of 2"), List.of());
  }

  /** What an operator has degraded comes back degraded. */
  private static State mode(Stream<Order> orders) {
    return orders
        .filter(order -> !order.command().equals(Rollout.COMMAND))
        .max(Order.PRECEDENCE)
        .map(Order::goal)
        .filter(State::isSubscribed)
        .orElse(State.ONLINE);
  }

  /** The second step, for the fleet as it is by then. */
  Change takeOffline(Snapshot now, String what) {
    Set<String> keep = chosen.stream().map(Instance::run).collect(Collectors.toSet());
    List<Instance> group = now.group(rollout.group());
    if (group.stream().filter(each -> keep.contains(each.run()) && each.serves()).count()
        < keep.size()) {
      throw new Refusal("An instance stopped consuming meanwhile, so none was taken off.");
    }
    if (Rollout.read(now, rollout.group()).filter(rollout::equals).isEmpty()) {
      throw new Refusal("Another canary began meanwhile, so no instance was taken off.");
    }
    Map<Instance, State> goals = new LinkedHashMap<>();
    for (Instance each : group) {
      // A wedged instance is left for the healer, unless its whole version goes offline.
      if (!each.isSetAside() && !(each.isWedged() && sharing.contains(each.version()))) {
        goals.put(each, keep.contains(each.run()) ? each.goal() : State.OFFLINE);
      }
    }
    if (!force) {
      now.requireConsumersLeft(
          goals.keySet().stream().filter(each -> !keep.contains(each.run())).toList());
    }
    OrderBatch batch = new OrderBatch(now, by);
    // For a share between 0% and 100%, a version with no consuming instance gets no order.
    Set<String> out =
        Rollout.versions(now, rollout.group(), each -> each.hasWork() || share == 0 || share == 1);
    out.addAll(rollout.baseline().keySet());
    out.add(rollout.version());
    out.removeAll(sharing);
    out.forEach(each -> batch.put(order(each, State.OFFLINE)));
    sharing.forEach(each -> admit(now, batch, each));
    List<String> notes = out.isEmpty() ? List.of() : List.of(staysOut(out));
    return batch.toChange(goals, null, entry(what + ", step 2 of 2"), notes);
  }

  /** Settles how instances of a version with a share start from now on. */
  private void admit(Snapshot now, OrderBatch batch, String admitted) {
    Target target = target(admitted);
    boolean canary = admitted.equals(rollout.version());
    boolean off = now.order(target).filter(order -> order.goal() == State.OFFLINE).isPresent();
    if (canary ? sharing.size() == 1 : off && rollout.orderedOn().contains(admitted)) {
      Stream<Target> wide = Stream.of(Target.group(target.group()), target);
      batch.put(order(admitted, mode(wide.flatMap(each -> now.order(each).stream()))));
      batch.keepOfflineWithin(target);
    } else if (off
        || (canary
            && now.order(target).filter(o -> o.command().equals(Rollout.COMMAND)).isPresent())) {
      batch.revoke(target);
    }
  }

  private Target target(String name) {
    return new Target(Target.Reach.VERSION, rollout.group(), name);
  }

  private Order order(String name, State goal) {
    return by.order(target(name), goal, Rollout.COMMAND, Duration.ZERO, true);
  }

  private AuditEntry entry(String what) {
    return AuditEntry.of("version " + version + " in group " + rollout.group(), what, by, force);
  }
}
