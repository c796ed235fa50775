package dev.harrier.consumer.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.RedisHandler;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Commits each message's effects with its record, and a whole batch in one script call. */
final class RedisStore implements StagingStore<RedisHandler> {
  private static final Script COMMIT = Script.beside(RedisStore.class, "commit.lua");
  private static final int TRIES = 2;

  private final Redis redis;
  private final EvictionCheck eviction;
  private final String prefix;
  private final String retentionMillis;

  RedisStore(Redis redis, InboxScope scope) {
    this.redis = redis;
    eviction = new EvictionCheck(redis);
    prefix = Keys.inbox(scope.group());
    retentionMillis = Long.toString(scope.retention().toMillis());
  }

  @Override
  public Outcome process(RedisHandler handler, Message message, HandlerTimer timer)
      throws Exception {
    // The script is what stops duplicates. This look only saves a slow handler's time.
    if (message.redelivered() && isRecorded(message.id())) {
      return Outcome.Plain.DUPLICATE;
    }
    RedisEffects effects = timer.time(() -> handler.handle(message));
    return new Outcome.Staged(
        this, message.id(), requireNonNull(effects, "the handler returned null").writes());
  }

  @Override
  public boolean isRecorded(String id) {
    return redis.call(jedis -> jedis.exists(prefix + id));
  }

  @Override
  public List<Outcome> commit(List<Outcome.Staged> batch) {
    eviction.require();
    for (int tries = 1; ; tries++) {
      try {
        return run(batch, retentionMillis);
      } catch (UnavailableException e) {
        verify();
        if (tries == TRIES) {
          // Redis takes other commits, so something in this batch is the cause.
          return batch.size() == 1
              ? List.of(new Outcome.Failed(e))
              : batch.stream().flatMap(one -> commit(List.of(one)).stream()).toList();
        }
      }
    }
  }

  /** Commits an empty id, which no message may have, for a millisecond. */
  @Override
  public void verify() {
    eviction.require();
    run(List.of(new Outcome.Staged(this, "", List.of())), "1");
  }

  private List<Outcome> run(List<Outcome.Staged> batch, String retention) {
    List<String> keys = new ArrayList<>();
    List<String> arguments = new ArrayList<>(List.of(retention));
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

  private static Outcome outcome(Object reply) {
    if (reply instanceof Long applied) {
      return applied == 1 ? Outcome.Plain.APPLIED : Outcome.Plain.DUPLICATE;
    }
    return new Outcome.Failed(new IllegalStateException("nothing was written: " + reply));
  }
}
