package dev.harrier.fleet.control;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.Roster;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.RedisRoster;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.StoredOrders;
import dev.harrier.consumer.internal.steering.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import redis.clients.jedis.params.XAddParams;

/**
 * The fleet as Redis shows it. Thread-safe. While Redis is down every method throws {@code
 * UnavailableException}, so an outage never reads as an empty fleet.
 */
public final class Fleet implements AutoCloseable {
  private static final Script ISSUE = Script.beside(Fleet.class, "issue.lua");
  private static final String COMMANDS = "harrier:commands";
  private static final int MOST_COMMANDS = 10_000;
  private static final int MOST_CONFLICTS = 20;
  private static final Duration ANSWER_WITHIN = Duration.ofSeconds(3);
  private static final Duration LOOK_EVERY = Duration.ofMillis(50);
  private static final Duration KEEP_FOR_ABSENT = Duration.ofDays(7);

  private final Redis redis;
  private final Roster roster;

  /** Connects on first use. */
  public Fleet(String redisUrl) {
    redis = new Redis(redisUrl);
    roster = new RedisRoster(redis);
  }

  public Redis redis() {
    return redis;
  }

  public Snapshot snapshot() {
    // Orders are read first: a command that slips in between then fails the revision check.
    StoredOrders book = StoredOrders.read(redis);
    return new Snapshot(
        book,
        roster.instances().stream()
            .map(each -> new Instance(each, book.binding(each).orElse(null)))
            .toList());
  }

  /** The latest commands and changes, oldest first. */
  public List<AuditEntry> audit(int limit) {
    List<AuditEntry> entries = new ArrayList<>();
    List<AuditEvent> changes = roster.audit(limit);
    redis
        .call(jedis -> jedis.xrevrange(COMMANDS, "+", "-", limit))
        .forEach(each -> entries.add(0, AuditEntry.read(each.getID().getTime(), each.getFields())));
    changes.forEach(event -> entries.add(AuditEntry.of(event)));
    entries.sort(Comparator.comparingLong(AuditEntry::timeMillis));
    return entries.subList(Math.max(0, entries.size() - limit), entries.size());
  }

  /** Whether an instance that is no longer listed said that it was leaving. */
  public boolean announcedStop(Instance instance) {
    return roster.audit(1000).stream()
        .anyMatch(
            event ->
                event.identity().equals(instance.presence().identity())
                    && (event.to() == State.STOPPED || event.to() == State.DRAINING)
                    && !event.time().isBefore(instance.presence().heartbeat()));
  }

  /** Audits something that gives no order. */
  public void note(AuditEntry entry) {
    redis.call(
        jedis ->
            jedis.xadd(COMMANDS, XAddParams.xAddParams().maxLen(MOST_COMMANDS), entry.fields()));
  }

  /**
   * Stores the change that is planned for the fleet as it is, and waits for the instances. If
   * another command comes between, it plans again, so two operators cannot both pass a guard.
   *
   * @param wait how long the instances may take to reach their state
   */
  CommandResult apply(Function<Snapshot, Change> planner, Duration wait)
      throws InterruptedException {
    for (int attempt = 0; attempt < MOST_CONFLICTS; attempt++) {
      Snapshot fleet = snapshot();
      Change change = planner.apply(fleet);
      long sequence = store(fleet, change);
      if (sequence > 0) {
        return await(sequence, change.awaited(), wait);
      }
    }
    throw new Refusal("Other commands keep coming between. Try again.", false);
  }

  private long store(Snapshot fleet, Change change) {
    List<String> arguments = new ArrayList<>();
    Collections.addAll(arguments, fleet.book().revision(), Keys.WAKE, "" + MOST_COMMANDS);
    change
        .entry()
        .fields()
        .forEach((name, value) -> Collections.addAll(arguments, "audit", name, value));
    Stream.concat(forgotten(fleet), change.revoked().stream())
        .forEach(target -> Collections.addAll(arguments, "revoke", target.field(), ""));
    change
        .orders()
        .forEach(
            order -> Collections.addAll(arguments, "order", order.target().field(), order.text()));
    return (Long) redis.run(ISSUE, List.of(Keys.ORDERS, COMMANDS), arguments);
  }

  /** Most names are never used again, so their orders would pile up. */
  private static Stream<Target> forgotten(Snapshot fleet) {
    Set<Target> live = new HashSet<>();
    fleet.instances().forEach(each -> live.addAll(Target.allOf(each.presence())));
    long before = System.currentTimeMillis() - KEEP_FOR_ABSENT.toMillis();
    return fleet.book().orders().values().stream()
        .filter(order -> order.sequence() < before)
        .map(Order::target)
        .filter(
            target -> target.reach() == Target.Reach.INSTANCE || target.reach() == Target.Reach.RUN)
        .filter(target -> !live.contains(target));
  }

  private CommandResult await(long sequence, Map<Instance, State> awaited, Duration wait)
      throws InterruptedException {
    long start = System.nanoTime();
    while (true) {
      CommandResult outcome = answers(sequence, awaited);
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      if (outcome.complete()
          || waited.compareTo(outcome.acknowledged() ? wait : ANSWER_WITHIN) > 0) {
        return outcome;
      }
      Thread.sleep(LOOK_EVERY.toMillis());
    }
  }

  private CommandResult answers(long sequence, Map<Instance, State> awaited) {
    Map<String, String> times = redis.call(jedis -> jedis.hgetAll(Keys.acknowledgements(sequence)));
    Map<String, Presence> listed = new HashMap<>();
    roster.instances().forEach(each -> listed.put(each.run(), each));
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
    return new CommandResult(answers);
  }

  @Override
  public void close() {
    redis.close();
  }
}
