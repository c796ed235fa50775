package dev.harrier.consumer.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.RedisHandler;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Commits each message's effects with its record, and a whole batch in one script call. A broker's
 * consumers of one group get the same store, so that they can share those calls.
 */
final class RedisStore implements Store<RedisHandler> {
  private static final Script COMMIT = Script.beside(RedisStore.class, "commit.lua");

  private static final Map<Owner, RedisStore> OPEN = new ConcurrentHashMap<>();

  private record Owner(Redis redis, Scope scope) {}

  private final Owner owner;
  private final Redis redis;
  private final EvictionCheck eviction;
  private final String prefix;
  private final String retentionMillis;

  static RedisStore open(Redis redis, Scope scope) {
    return OPEN.computeIfAbsent(new Owner(redis, scope), RedisStore::new);
  }

  private RedisStore(Owner owner) {
    this.owner = owner;
    redis = owner.redis();
    Scope scope = owner.scope();
    eviction = new EvictionCheck(redis);
    prefix = Keys.inbox(scope.group());
    retentionMillis = Long.toString(scope.retention().toMillis());
  }

  @Override
  public Outcome process(RedisHandler handler, Message message, Stopwatch stopwatch)
      throws Exception {
    // The script is what stops duplicates. This look only saves a slow handler's time.
    if (message.redelivered() && isRecorded(message.id())) {
      return Outcome.Plain.DUPLICATE;
    }
    RedisEffects effects = stopwatch.time(() -> handler.handle(message));
    return new Outcome.Staged(
        message.id(), requireNonNull(effects, "the handler returned null").writes());
  }

  @Override
  public boolean isRecorded(String id) {
    return redis.call(jedis -> jedis.exists(prefix + id));
  }

  @Override
  public List<Outcome> commit(List<Outcome.Staged> batch) {
    eviction.require();
    List<String> keys = new ArrayList<>();
    List<String> arguments = new ArrayList<>(List.of(retentionMillis));
    for (Outcome.Staged staged : batch) {
      keys.add(prefix + staged.id());
      arguments.add(Integer.toString(staged.writes().size()));
      for (RedisEffects.Write write : staged.writes()) {
        keys.add(write.key());
        Collections.addAll(
            arguments, write.command(), write.type(), Integer.toString(write.arguments().size()));
        arguments.addAll(write.arguments());
      }
    }
    return ((List<?>) redis.run(COMMIT, keys, arguments))
        .stream().map(RedisStore::outcome).toList();
  }

  /** It holds nothing else, so a consumer that has just got it can still use it. */
  @Override
  public void close() {
    OPEN.remove(owner, this);
  }

  private static Outcome outcome(Object reply) {
    if (reply instanceof Long applied) {
      return applied == 1 ? Outcome.Plain.APPLIED : Outcome.Plain.DUPLICATE;
    }
    return new Outcome.Failed(new IllegalStateException("nothing was written: " + reply));
  }
}
