package dev.harrier.fleet.control;

import dev.harrier.consumer.Presence;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import dev.harrier.consumer.internal.steering.StoredOrders;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Stores a command's change in Redis, and waits for the instances to carry it out. */
record ChangeWriter(Fleet fleet) {
  private static final Script ISSUE = Script.beside(ChangeWriter.class, "issue.lua");
  private static final int MOST_CONFLICTS = 20;
  private static final Duration ANSWER_WITHIN = Duration.ofSeconds(3);
  private static final Duration POLL = Duration.ofMillis(50);

  /**
   * Plans a change for the fleet as it is. If another command comes between, it plans again, so two
   * operators cannot both pass a guard.
   *
   * @param wait how long the instances may take to reach their state
   */
  CommandResult apply(Function<Snapshot, Change> planner, Duration wait)
      throws InterruptedException {
    Snapshot first = fleet.wholeSnapshot();
    long start = System.nanoTime();
    Snapshot now = first.confirmedSince(first);
    boolean pinged = false;
    for (int conflicts = 0;
        conflicts < MOST_CONFLICTS;
        now = fleet.snapshot().confirmedSince(first)) {
      try {
        Change change = planner.apply(now);
        long sequence = store(now, change);
        if (sequence > 0) {
          return await(sequence, change, wait);
        }
        conflicts++;
      } catch (Refusal refusal) {
        if (!refusal.awaitsHeartbeat() || since(start).compareTo(ANSWER_WITHIN) > 0) {
          throw refusal;
        }
        if (!pinged) {
          fleet.askForHeartbeats();
          pinged = true;
        }
        Thread.sleep(POLL.toMillis());
      }
    }
    throw new Refusal("Other commands keep coming between. Try again.");
  }

  /** A consumer obeys no order that is older than one it has seen, whatever Redis has lost. */
  static long highestSeen(Snapshot now) {
    return now.instances().stream().mapToLong(each -> each.presence().order()).max().orElse(0);
  }

  private long store(Snapshot now, Change change) {
    List<String> keys = new ArrayList<>(List.of(Keys.ORDERS, AuditLog.COMMANDS));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                now.stored().revision(),
                Keys.WAKE,
                "" + AuditLog.MOST_COMMANDS,
                "" + highestSeen(now)));
    change
        .entry()
        .fields()
        .forEach((name, value) -> Collections.addAll(arguments, "audit", name, value));
    expired(now).forEach(field -> Collections.addAll(arguments, "delete", field, ""));
    change.fields().forEach((name, value) -> Collections.addAll(arguments, "order", name, value));
    Rollout rollout = change.rollout();
    if (rollout != null) {
      keys.add(Rollout.canaryKey(rollout.group()));
      rollout
          .canaryFields()
          .forEach((name, value) -> Collections.addAll(arguments, "canary", name, value));
    }
    Redis redis = fleet.redis();
    return (Long) redis.run(ISSUE, keys.stream().map(redis::pinned).toList(), arguments);
  }

  /** Most instances' names are never used again, so their orders would pile up. */
  private static Stream<String> expired(Snapshot now) {
    Set<String> listed = new HashSet<>();
    now.instances()
        .forEach(
            each -> Target.allOf(each.presence()).forEach(target -> listed.add(target.field())));
    long before = System.currentTimeMillis() - StoredOrders.KEPT_FOR.toMillis();
    return now.stored().fields().keySet().stream()
        .filter(
            field ->
                field.startsWith(Target.Reach.INSTANCE + ":")
                    || field.startsWith(Target.Reach.RUN + ":"))
        .filter(field -> !listed.contains(field) && now.stored().sequenceOf(field) < before);
  }

  private CommandResult await(long sequence, Change change, Duration wait)
      throws InterruptedException {
    long start = System.nanoTime();
    while (true) {
      CommandResult result = new CommandResult(answers(sequence, change.awaited()), change.notes());
      if (result.complete()
          || since(start).compareTo(result.acknowledged() ? wait : ANSWER_WITHIN) > 0) {
        return result;
      }
      Thread.sleep(POLL.toMillis());
    }
  }

  private List<CommandResult.Answer> answers(long sequence, Map<Instance, State> awaited) {
    String key = fleet.redis().pinned(Keys.acknowledgements(sequence));
    Map<String, String> times = fleet.redis().call(jedis -> jedis.hgetAll(key));
    Map<String, Presence> listed = new HashMap<>();
    fleet.roster().heartbeats().forEach(each -> listed.put(each.presence().run(), each.presence()));
    List<CommandResult.Answer> answers = new ArrayList<>();
    awaited.forEach(
        (instance, goal) -> {
          String time = times.get(instance.run());
          Presence now = listed.get(instance.run());
          answers.add(
              new CommandResult.Answer(
                  instance.name(),
                  time == null ? null : Math.max(0, Long.parseLong(time) - sequence),
                  now == null ? null : now.state(),
                  now == null
                      ? goal == State.STOPPED
                      : now.state() == goal && now.order() >= sequence));
        });
    return answers;
  }

  private static Duration since(long nanoTime) {
    return Duration.ofNanos(System.nanoTime() - nanoTime);
  }
}
