package dev.harrier.harness.effect;

import dev.harrier.harness.stack.RedisSpace;
import dev.harrier.harness.subject.EffectSpec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;
import redis.clients.jedis.resps.StreamEntry;

/** A Redis list, stream, hash of counters or set. */
final class RedisEffects implements EffectSource {
  private static final int PAGE = 2_000;

  private final EffectSpec.Redis spec;
  private final RedisSpace space;
  private final Picker picker;
  private final String key;
  private @Nullable Jedis watcher;
  private long changes;

  RedisEffects(EffectSpec.Redis spec, RedisSpace space) {
    this.spec = spec;
    this.space = space;
    this.picker = new Picker(spec.id());
    this.key = spec.key();
  }

  /** A counter can grow while its hash keeps its length; WATCH sees any write, at no cost. */
  @Override
  public long progress() {
    try {
      if (watcher == null) {
        watcher = space.connect();
        watcher.watch(key);
        return ++changes;
      }
      // One write, which Redis runs with nothing between the EXEC and the next WATCH.
      var connection = watcher.getConnection();
      connection.sendCommand(Protocol.Command.MULTI);
      connection.sendCommand(Protocol.Command.EXEC);
      connection.sendCommand(Protocol.Command.WATCH, key);
      if (connection.getMany(3).get(1) == null) {
        changes++;
      }
    } catch (JedisException e) {
      close();
    }
    return changes;
  }

  @Override
  public void read(EffectSink sink) throws UnreadableEffects {
    try (Jedis redis = space.connect()) {
      if (!redis.exists(key)) {
        redis.select(0);
        if (redis.exists(key)) {
          throw new UnreadableEffects(
              "the service wrote " + key + " to Redis database 0. Pass it ${redis.database} too.");
        }
        return;
      }
      if (spec.list() != null) {
        list(redis, sink);
      } else if (spec.stream() != null) {
        stream(redis, sink);
      } else if (spec.counters() != null) {
        scan(
            redis.hlen(key),
            (cursor, page) -> redis.hscan(key, cursor, page),
            field -> counter(field, sink));
      } else {
        scan(
            redis.scard(key),
            (cursor, page) -> redis.sscan(key, cursor, page),
            member -> picker.emit(member, 1, "a member of " + key, sink));
      }
    } catch (JedisException e) {
      throw new UnreadableEffects("the Redis key " + key, e);
    }
  }

  private void list(Jedis redis, EffectSink sink) throws UnreadableEffects {
    long length = redis.llen(key);
    for (long start = 0; start < length; start += PAGE) {
      long position = start;
      for (String item : redis.lrange(key, start, start + PAGE - 1)) {
        picker.emit(item, 1, "item " + position++ + " of " + key, sink);
      }
    }
    if (length > PAGE) {
      unchanged(length, redis.llen(key)); // A push at the head shifts the later pages.
    }
  }

  private void stream(Jedis redis, EffectSink sink) throws UnreadableEffects {
    if (redis.xinfoStream(key).getStreamInfo().get("entries-added") instanceof Long added
        && added != redis.xlen(key)) {
      throw new UnreadableEffects("the stream " + key + " was trimmed, so some effects are gone.");
    }
    String field = Objects.requireNonNullElse(spec.field(), "id");
    List<StreamEntry> page = redis.xrange(key, "-", "+", PAGE);
    while (!page.isEmpty()) {
      for (StreamEntry entry : page) {
        picker.emit(
            entry.getFields().get(field), 1, "field " + field + " of entry " + entry.getID(), sink);
      }
      page = redis.xrange(key, "(" + page.get(page.size() - 1).getID(), "+", PAGE);
    }
  }

  private void counter(Map.Entry<String, String> field, EffectSink sink) throws UnreadableEffects {
    if (!field.getValue().matches("\\d{1,9}")) {
      throw new UnreadableEffects(
          Picker.shorten(
              "field " + field.getKey() + " of " + key + " is not a count: " + field.getValue()));
    }
    int count = Integer.parseInt(field.getValue());
    if (count > 0) {
      picker.emit(field.getKey(), count, "a counter of " + key, sink);
    }
  }

  private interface Visitor<T> {
    void visit(T item) throws UnreadableEffects;
  }

  /** A scan repeats items if the table shrinks under it, which must not pass for duplicates. */
  private <T> void scan(
      long size, BiFunction<String, ScanParams, ScanResult<T>> next, Visitor<T> visitor)
      throws UnreadableEffects {
    long seen = 0;
    String cursor = ScanParams.SCAN_POINTER_START;
    do {
      ScanResult<T> page = next.apply(cursor, new ScanParams().count(PAGE));
      for (T item : page.getResult()) {
        visitor.visit(item);
        seen++;
      }
      cursor = page.getCursor();
    } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
    unchanged(size, seen);
  }

  private void unchanged(long before, long after) throws UnreadableEffects {
    if (before != after) {
      throw new UnreadableEffects("the Redis key " + key + " changed while it was read.");
    }
  }

  @Override
  public Optional<String> hidesDuplicates() {
    return Optional.ofNullable(spec.set())
        .map(set -> "The Redis set " + set + " holds an id once, however often it is added.");
  }

  @Override
  public void close() {
    try (Jedis closing = watcher) {
      watcher = null;
    } catch (JedisException e) {
      // The connection was broken already.
    }
  }
}
