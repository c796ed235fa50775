package dev.harrier.fleet.control;

import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Load;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.Heartbeat;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.StoredOrders;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * One group with maps for Redis. The plans, and the consumers' reading of orders, are the real
 * ones. Consumers reach their goal at once.
 */
final class SimulatedFleet {
  static final String GROUP = "orders";
  private static final Attribution BY = new Attribution("ops", "test");

  /** One consumer in a process of its own. */
  static final class Member {
    final String name;
    final String version;
    final boolean standby;

    /** Reads orders as the first release did: it obeys whichever binds, and restores nothing. */
    final boolean firstRelease;

    String run;
    State goal;
    long seen;
    StoredOrders known;

    Member(String name, String version, boolean standby, boolean firstRelease) {
      this.name = name;
      this.version = version;
      this.standby = standby;
      this.firstRelease = firstRelease;
    }

    Presence presence() {
      Identity identity = new Identity(name, GROUP, GROUP, name, 1, version);
      Load load = new Load(0, Duration.ZERO, 0);
      return new Presence(
          identity, goal, Instant.EPOCH, load, 0, 0, Duration.ZERO, run, goal, seen);
    }
  }

  /** What Redis has saved to disk. */
  record Saved(Map<String, String> orders, Map<String, String> canaryKey) {}

  final List<Member> members = new ArrayList<>();
  private Map<String, String> orders = new HashMap<>();
  private Map<String, String> canaryKey = new HashMap<>();
  private StoredOrders parsed = StoredOrders.of(Map.of());
  private long clock = 1000;
  private int runs;

  Member add(String version, boolean standby, boolean firstRelease) {
    Member member = new Member(version + "#" + members.size(), version, standby, firstRelease);
    members.add(member);
    restart(member);
    return member;
  }

  void restart(Member member) {
    member.run = "run-" + runs++;
    member.goal = member.standby ? State.OFFLINE : State.ONLINE;
    member.seen = 0;
    member.known = StoredOrders.of(Map.of());
    poll(member, true);
  }

  /** The state in which each member would start if it were restarted now. */
  Map<String, State> statesAfterRestart() {
    Map<String, State> states = new TreeMap<>();
    for (Member each : members) {
      Member twin = new Member(each.name, each.version, each.standby, false);
      restart(twin);
      states.put(each.name, twin.goal);
    }
    return states;
  }

  Map<String, State> states() {
    Map<String, State> states = new TreeMap<>();
    members.forEach(each -> states.put(each.name, each.goal));
    return states;
  }

  List<Member> consuming(Predicate<Member> filter) {
    return members.stream().filter(each -> each.goal.isSubscribed()).filter(filter).toList();
  }

  Saved save() {
    return new Saved(Map.copyOf(orders), Map.copyOf(canaryKey));
  }

  void restartRedis(Saved saved, boolean clockGoesBack) {
    orders = new HashMap<>(saved.orders());
    canaryKey = new HashMap<>(saved.canaryKey());
    clock = clockGoesBack ? 1 : clock;
    pollAll();
  }

  /** Parses the hash only when it has changed, which would otherwise take most of the time. */
  private StoredOrders read() {
    parsed = parsed.fields().equals(orders) ? parsed : StoredOrders.of(orders);
    return parsed;
  }

  Snapshot snapshot() {
    StoredOrders stored = read();
    List<Instance> instances =
        members.stream()
            .map(each -> Instance.of(new Heartbeat(each.presence(), false, ""), stored))
            .toList();
    return new Snapshot(stored, instances, Map.of(GROUP, canaryKey), Set.of());
  }

  void send(Action action, Selector selector) {
    store(new OrderPlan(snapshot(), action, BY, Duration.ZERO, false).forSelection(selector));
  }

  void give(String version, double share) {
    carryOut(Rollout.naming(snapshot(), GROUP, version, share), version, share);
  }

  void rollBack() {
    Snapshot now = snapshot();
    Rollout rollout =
        Rollout.read(now, GROUP)
            .filter(each -> !each.wasRolledBack(now))
            .orElseThrow(() -> new Refusal("none"));
    carryOut(rollout.updated(now), rollout.version(), 0);
  }

  private void carryOut(Rollout rollout, String version, double share) {
    RolloutPlan plan = new RolloutPlan(snapshot(), rollout, version, share, BY, true);
    store(plan.bringOnline(snapshot(), "test"));
    store(plan.takeOffline(snapshot(), "test"));
  }

  /** What issue.lua does. */
  private void store(Change change) {
    Snapshot now = snapshot();
    clock += 100;
    long last = Math.max(now.stored().sequenceOf("revision"), ChangeWriter.highestSeen(now));
    long sequence = Math.max(last + 1, clock);
    change.fields().forEach((name, text) -> orders.put(name, "sequence=" + sequence + "&" + text));
    orders.put("revision", "" + sequence);
    if (change.rollout() != null) {
      canaryKey.putAll(change.rollout().canaryFields());
    }
    pollAll();
  }

  /** Twice, so that each sees what another has written back. */
  private void pollAll() {
    for (int round = 0; round < 2; round++) {
      members.forEach(each -> poll(each, false));
    }
  }

  private void poll(Member member, boolean starting) {
    StoredOrders stored = read();
    Presence presence = member.presence();
    if (member.firstRelease) {
      Order binding = stored.binding(presence).orElse(null);
      if (binding != null && binding.sequence() != member.seen) {
        member.goal = binding.goal();
        member.seen = binding.sequence();
      }
      return;
    }
    member.known = member.known.updatedTo(stored);
    orders.putAll(member.known.fields());
    member.known.next(presence, starting).ifPresent(order -> member.goal = order.goal());
    member
        .known
        .binding(presence)
        .ifPresent(order -> member.seen = Math.max(member.seen, order.sequence()));
  }
}
