package dev.harrier.consumer.internal.presence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.Roster;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.support.Require;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;

/** Reads what announcers write. */
public final class RedisRoster implements Roster {
  private static final Comparator<Identity> BY_NAME =
      Comparator.comparing(Identity::group).thenComparing(Identity::instance);

  /** A name in a roster, and when a consumer last wrote a record under it, by Redis's clock. */
  public record LastHeard(String group, String instance, Instant time) {}

  private final Redis redis;

  public RedisRoster(Redis redis) {
    this.redis = redis;
  }

  @Override
  public List<Presence> instances() {
    return read(Keys.ROSTER)
        .map(Heartbeat::presence)
        .sorted(Comparator.comparing(Presence::identity, BY_NAME))
        .toList();
  }

  /** The live and the wedged consumers, by group and instance. */
  public List<Heartbeat> heartbeats() {
    // One that has just wedged or recovered has a record in both rosters until the older expires.
    Map<Identity, Heartbeat> latest = new TreeMap<>(BY_NAME);
    BinaryOperator<Heartbeat> newer =
        BinaryOperator.maxBy(Comparator.comparing(each -> each.presence().heartbeat()));
    Stream.concat(read(Keys.ROSTER), read(Keys.WEDGED_ROSTER))
        .forEach(each -> latest.merge(each.presence().identity(), each, newer));
    return List.copyOf(latest.values());
  }

  /** Every name in the rosters. A name outlasts its record, unless the consumer stops cleanly. */
  public List<LastHeard> lastHeard() {
    int prefixLength = redis.pinned(Keys.PREFIX).length();
    return Stream.of(Keys.ROSTER, Keys.WEDGED_ROSTER)
        .map(redis::pinned)
        .flatMap(roster -> redis.call(jedis -> jedis.zrangeWithScores(roster, 0, -1)).stream())
        .map(
            each -> {
              // After the prefix come the kind of record, the group and the instance.
              String[] key = each.getElement().substring(prefixLength).split(":", 3);
              Instant time = Instant.ofEpochSecond((long) each.getScore());
              return new LastHeard(URLDecoder.decode(key[1], UTF_8), key[2], time);
            })
        .toList();
  }

  private Stream<Heartbeat> read(String roster) {
    return redis.call(jedis -> records(jedis, redis.pinned(roster))).stream()
        .filter(fields -> !fields.isEmpty())
        .map(fields -> Fields.heartbeat(fields, roster.equals(Keys.WEDGED_ROSTER)));
  }

  private static List<Map<String, String>> records(Jedis jedis, String roster) {
    List<String> keys = jedis.zrange(roster, 0, -1);
    try (Pipeline pipeline = jedis.pipelined()) {
      List<Response<Map<String, String>>> replies = keys.stream().map(pipeline::hgetAll).toList();
      pipeline.sync();
      return replies.stream().map(Response::get).toList();
    }
  }

  @Override
  public List<AuditEvent> audit(int limit) {
    Require.between("the limit", limit, 1, Integer.MAX_VALUE);
    List<AuditEvent> events = new ArrayList<>();
    redis
        .call(jedis -> jedis.xrevrange(redis.pinned(Keys.AUDIT), "+", "-", limit))
        .forEach(entry -> events.add(Fields.event(entry.getFields())));
    Collections.reverse(events);
    return events;
  }

  @Override
  public void close() {
    redis.close();
  }
}
