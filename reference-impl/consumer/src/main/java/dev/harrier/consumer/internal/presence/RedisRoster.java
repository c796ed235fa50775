package dev.harrier.consumer.internal.presence;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Presence;
import dev.harrier.consumer.Roster;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.support.Require;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;

/** Reads what announcers write. */
public final class RedisRoster implements Roster {
  private final Redis redis;

  public RedisRoster(Redis redis) {
    this.redis = redis;
  }

  @Override
  public List<Presence> instances() {
    return redis.call(RedisRoster::records).stream()
        .filter(fields -> !fields.isEmpty())
        .map(Fields::presence)
        .sorted(
            Comparator.comparing(
                Presence::identity,
                Comparator.comparing(Identity::group).thenComparing(Identity::instance)))
        .toList();
  }

  private static List<Map<String, String>> records(Jedis jedis) {
    List<String> keys = jedis.zrange(Keys.ROSTER, 0, -1);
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
        .call(jedis -> jedis.xrevrange(Keys.AUDIT, "+", "-", limit))
        .forEach(entry -> events.add(Fields.event(entry.getFields())));
    Collections.reverse(events);
    return events;
  }

  @Override
  public void close() {
    redis.close();
  }
}
