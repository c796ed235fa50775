package dev.harrier.harness.effect;

import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Named;
import dev.harrier.harness.stack.store.Store;
import dev.harrier.harness.stack.store.Stores;
import dev.harrier.harness.stack.store.redis.RedisDatabase;
import dev.harrier.harness.stack.store.redis.RedisStore;
import dev.harrier.harness.stack.store.redis.SentinelStore;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;
import redis.clients.jedis.resps.StreamEntry;

/** A Redis list, stream, hash of counters or set. */
final class RedisKeyEffects implements EffectSource {
  /**
   * One Redis key, named under the kind of structure that it holds.
   *
   * @param counters a hash from each id to the number of its effects
   * @param field the field of a stream's entries that holds the id; by default {@code id}
   * @param newest the end of a list at which it grows; by default Harrier watches which
   */
  @Named("redis")
  record Spec(
      @Nullable String list,
      @Nullable String stream,
      @Nullable String counters,
      @Nullable String set,
      @Nullable String field,
      ListGrowth.@Nullable End newest,
      @Inline IdLocation id)
      implements EffectSpec {
    Spec {
      if (Stream.of(list, stream, counters, set).filter(Objects::nonNull).count() != 1) {
        throw new IllegalArgumentException(
            "name one Redis key, under list, stream, counters or set, as in list: effects.");
      }
      if (field != null && stream == null) {
        throw new InvalidKey("field", "applies only to a stream.");
      }
      if (newest != null && list == null) {
        throw new InvalidKey("newest", "applies only to a list.");
      }
    }

    public String key() {
      return Stream.of(list, stream, counters, set)
          .filter(Objects::nonNull)
          .findFirst()
          .orElseThrow();
    }

    @Override
    public EffectSource open(Context context) {
      return new RedisKeyEffects(this, RedisDatabase.in(context.sandbox()), context.fields());
    }

    @Override
    public Optional<String> hidesValue(String name) {
      return stream == null ? id.hidesValue(name) : Optional.empty();
    }

    @Override
    public List<Store> stores() {
      return List.of(Stores.named(RedisStore.ID), Stores.named(SentinelStore.ID));
    }
  }

  private static final int PAGE = 2_000;

  private final Spec spec;
  private final RedisDatabase space;
  private final IdExtractor extractor;
  private final String key;
  private final ListGrowth growth;
  private @Nullable Jedis watcher;
  private long changes;

  RedisKeyEffects(Spec spec, RedisDatabase space, List<String> fields) {
    this.growth = new ListGrowth(spec.newest());
    this.spec = spec;
    this.space = space;
    this.extractor = new IdExtractor(spec.id(), fields);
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
            member -> extractor.emit(member, 1, "a member of " + key, sink));
      }
    } catch (JedisException e) {
      throw new UnreadableEffects("the Redis key " + key, e);
    }
  }

  private void list(Jedis redis, EffectSink sink) throws UnreadableEffects {
    growth.observe(redis, key);
    boolean backwards = growth.newest().equals(Optional.of(ListGrowth.End.FIRST));
    long length = redis.llen(key);
    for (long done = 0; done < length; done += PAGE) {
      List<String> page =
          backwards
              ? redis.lrange(key, -done - PAGE, -done - 1)
              : redis.lrange(key, done, done + PAGE - 1);
      for (int i = 0; i < page.size(); i++) {
        long position = backwards ? length - 1 - done - i : done + i;
        extractor.emit(
            page.get(backwards ? page.size() - 1 - i : i),
            1,
            "item " + position + " of " + key,
            sink);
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
        extractor.emit(
            entry.getFields().get(field),
            1,
            "field " + field + " of entry " + entry.getID(),
            entry.getFields(),
            sink);
      }
      page = redis.xrange(key, "(" + page.get(page.size() - 1).getID(), "+", PAGE);
    }
  }

  private void counter(Map.Entry<String, String> field, EffectSink sink) throws UnreadableEffects {
    if (!field.getValue().matches("\\d{1,9}")) {
      throw new UnreadableEffects(
          IdExtractor.shorten(
              "field " + field.getKey() + " of " + key + " is not a count: " + field.getValue()));
    }
    int count = Integer.parseInt(field.getValue());
    if (count > 0) {
      extractor.emit(field.getKey(), count, "a counter of " + key, sink);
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
  public Optional<String> hidesOrder() {
    if (spec.list() != null && growth.newest().isEmpty()) {
      return Optional.of(
          "Harrier did not see at which end the list "
              + key
              + " grows. Set effects.newest to last for RPUSH, or to first for LPUSH.");
    }
    return spec.list() != null || spec.stream() != null
        ? Optional.empty()
        : Optional.of("A Redis set or hash keeps no order. Use a list or a stream.");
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
