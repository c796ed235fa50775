package dev.harrier.consumer.internal.inbox;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.RedisHandler;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.NotReadyException;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.redis.Script;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Commits each message's effects with its record, and a whole batch in one script call for each
 * slot. Where Redis has replicas, no message counts as applied or as a duplicate until they have
 * its record.
 */
final class RedisStore implements StagingStore<RedisHandler> {
  private static final Script COMMIT = Script.beside(RedisStore.class, "commit.lua");
  private static final int TRIES = 2;

  private final Redis redis;
  private final EvictionCheck eviction;
  private final RecordKeys records;
  private final String retentionMillis;

  RedisStore(Redis redis, InboxScope scope) {
    this.redis = redis;
    eviction = new EvictionCheck(redis);
    records = new RecordKeys(scope.group(), redis.isCluster());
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
    List<RedisEffects.Write> writes = requireNonNull(effects, "the handler returned null").writes();
    records.requireOneSlot(message.id(), writes);
    return new Outcome.Staged(this, message.id(), writes);
  }

  @Override
  public boolean isRecorded(String id) {
    String record = records.of(id);
    return redis.callReplicated(
        record,
        jedis -> jedis.exists(record),
        found -> found ? Optional.of(record) : Optional.empty());
  }

  @Override
  public List<Outcome> commit(List<Outcome.Staged> batch) {
    Map<Integer, List<Outcome.Staged>> bySlot =
        batch.stream().collect(Collectors.groupingBy(staged -> records.slotOf(staged.id())));
    IdentityHashMap<Outcome.Staged, Outcome> outcomes = new IdentityHashMap<>(batch.size());
    for (List<Outcome.Staged> together : bySlot.values()) {
      Iterator<Outcome> committed = commitInOneSlot(together).iterator();
      together.forEach(staged -> outcomes.put(staged, committed.next()));
    }
    return batch.stream().map(staged -> requireNonNull(outcomes.get(staged))).toList();
  }

  private List<Outcome> commitInOneSlot(List<Outcome.Staged> batch) {
    String anyId = batch.get(0).id();
    eviction.require(records.of(anyId));
    for (int tries = 1; ; tries++) {
      try {
        return run(batch, records::of, retentionMillis);
      } catch (NotReadyException e) {
        throw e;
      } catch (UnavailableException e) {
        probeBeside(anyId);
        if (tries == TRIES) {
          // Redis takes other commits, so something in this batch is the cause.
          return batch.size() == 1
              ? List.of(new Outcome.Failed(e))
              : batch.stream().flatMap(one -> commitInOneSlot(List.of(one)).stream()).toList();
        }
      }
    }
  }

  @Override
  public void verify() {
    probeBeside("");
  }

  /** Commits a record that no message may have, for a millisecond. */
  private void probeBeside(String id) {
    eviction.require(records.of(id));
    run(List.of(new Outcome.Staged(this, id, List.of())), records::probeBeside, "1");
  }

  private List<Outcome> run(
      List<Outcome.Staged> batch, UnaryOperator<String> recordOf, String retention) {
    List<String> keys = new ArrayList<>();
    List<String> arguments = new ArrayList<>(List.of(retention));
    for (Outcome.Staged staged : batch) {
      keys.add(recordOf.apply(staged.id()));
      arguments.add(Integer.toString(staged.writes().size()));
      for (RedisEffects.Write write : staged.writes()) {
        keys.add(write.key());
        Collections.addAll(
            arguments, write.command(), write.type(), Integer.toString(write.arguments().size()));
        arguments.addAll(write.arguments());
      }
    }
    return redis.callReplicated(
        keys.get(0),
        jedis ->
            ((List<?>) COMMIT.run(jedis, keys, arguments))
                .stream().map(RedisStore::outcome).toList(),
        // Any one record will do: the wait covers all that the primary took before it.
        outcomes ->
            IntStream.range(0, batch.size())
                .filter(i -> !(outcomes.get(i) instanceof Outcome.Failed))
                .mapToObj(i -> recordOf.apply(batch.get(i).id()))
                .findFirst());
  }

  private static Outcome outcome(Object reply) {
    if (reply instanceof Long applied) {
      return applied == 1 ? Outcome.Plain.APPLIED : Outcome.Plain.DUPLICATE;
    }
    return new Outcome.Failed(new IllegalStateException("nothing was written: " + reply));
  }
}
