package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.presence.RedisRoster;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.steering.Steering;
import dev.harrier.consumer.internal.steering.StoredOrders;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * The fleet as Redis shows it. Thread-safe. While Redis is down every method throws {@code
 * UnavailableException}, so an outage never reads as an empty fleet.
 */
public final class Fleet implements AutoCloseable {
  /** Longer than a presence record lasts, so that by then exactly the live instances are listed. */
  public static final Duration RELISTED_WITHIN = Duration.ofSeconds(5);

  static final int EVENTS_SEARCHED = 1000;
  private static final Pattern UPTIME = Pattern.compile("uptime_in_seconds:(\\d{1,18})");

  private final Redis redis;
  private final RedisRoster roster;

  /** Connects on first use. */
  public Fleet(String redisUrl) {
    redis = new Redis(redisUrl);
    roster = new RedisRoster(redis);
  }

  public Redis redis() {
    return redis;
  }

  RedisRoster roster() {
    return roster;
  }

  public AuditLog auditLog() {
    return new AuditLog(redis);
  }

  public Snapshot snapshot() {
    // Orders are read first: a command that slips in between then fails the revision check.
    StoredOrders stored = StoredOrders.read(redis);
    List<Instance> instances =
        roster.heartbeats().stream().map(each -> Instance.of(each, stored)).toList();
    Map<String, Map<String, String>> canaryKeys = new HashMap<>();
    instances.forEach(
        each ->
            canaryKeys.computeIfAbsent(
                each.group(),
                group ->
                    redis.call(jedis -> jedis.hgetAll(redis.pinned(Rollout.canaryKey(group))))));
    return new Snapshot(stored, instances, canaryKeys, Set.of());
  }

  /** A snapshot to plan a command on. After a restart of Redis it waits for the instances first. */
  Snapshot wholeSnapshot() throws InterruptedException {
    Thread.sleep(untilRelisted().toMillis());
    return snapshot();
  }

  /** How much longer presence may be incomplete because Redis has just started or failed over. */
  Duration untilRelisted() {
    Matcher uptime = UPTIME.matcher(ifPermitted(jedis -> jedis.info("server")));
    long seconds =
        uptime.find() ? RELISTED_WITHIN.toSeconds() - Long.parseLong(uptime.group(1)) : 0;
    Duration afterFailover =
        redis
            .primarySince()
            .map(since -> Duration.between(Instant.now(), since.plus(RELISTED_WITHIN)))
            .orElse(Duration.ZERO);
    return Collections.max(List.of(Duration.ZERO, Duration.ofSeconds(seconds), afterFailover));
  }

  /** Without the notification, heartbeats still come within a second. */
  void askForHeartbeats() {
    ifPermitted(jedis -> jedis.publish(Keys.WAKE, Steering.PING));
  }

  /** The reply as text, or empty if this Redis user may not give the command. */
  private String ifPermitted(Function<Jedis, Object> command) {
    return redis.call(
        jedis -> {
          try {
            return command.apply(jedis).toString();
          } catch (JedisDataException refused) {
            return "";
          }
        });
  }

  /** Whether an instance that is no longer listed said that it was leaving. */
  public boolean announcedStop(Instance instance) {
    return roster.audit(EVENTS_SEARCHED).stream()
        .anyMatch(
            event ->
                event.identity().equals(instance.presence().identity())
                    && (event.to() == State.STOPPED || event.to() == State.DRAINING)
                    && !event.time().isBefore(instance.presence().heartbeat()));
  }

  @Override
  public void close() {
    redis.close();
  }
}
