package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.support.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Protocol.Command;

/** Answers duplicates from Redis. An entry is written only after its message has committed. */
final class CachedStore<H> implements TransactionalStore<H> {
  private static final Logger LOG = LoggerFactory.getLogger(CachedStore.class);

  /** How long Redis is left alone after a failure, so that an outage slows few messages. */
  private static final Duration PAUSE = Duration.ofSeconds(30);

  private final TransactionalStore<H> store;
  private final Redis redis;
  private final String prefix;
  private final String retentionMillis;
  private volatile Deadline usableAt = Deadline.now();

  CachedStore(TransactionalStore<H> store, Redis redis, InboxScope scope) {
    this.store = store;
    this.redis = redis;
    prefix = redis.pinned(Keys.cache(scope.group()));
    retentionMillis = Long.toString(scope.retention().toMillis());
  }

  @Override
  public Outcome process(H handler, Message message, HandlerTimer timer) throws Exception {
    String key = prefix + message.id();
    if (ask(jedis -> jedis.exists(key))) {
      return Outcome.Plain.DUPLICATE;
    }
    Outcome outcome = store.process(handler, message, timer);
    if (!(outcome instanceof Outcome.Uncommitted open)) {
      if (outcome == Outcome.Plain.APPLIED) {
        ask(jedis -> remember(jedis, List.of(message), List.of(outcome)));
      }
      return outcome;
    }
    return new Outcome.Uncommitted() {
      @Override
      public boolean canBeginNext() {
        return open.canBeginNext();
      }

      @Override
      public Outcome commit(@Nullable String nextId) throws Exception {
        Outcome committed = open.commit(nextId);
        ask(jedis -> remember(jedis, List.of(message), List.of(committed)));
        return committed;
      }
    };
  }

  @Override
  public int batchSize() {
    return store.batchSize();
  }

  /** A batch finds its duplicates in one statement, so it only fills the cache. */
  @Override
  public void processBatch(H handler, MessageBatch batch) {
    store.processBatch(
        handler,
        new MessageBatch() {
          @Override
          public List<Message> messages() {
            return batch.messages();
          }

          @Override
          public void time(int index, Callable<?> code) throws Exception {
            batch.time(index, code);
          }

          @Override
          public void end(List<Outcome> committed, int culprit, boolean rolledBack) {
            batch.end(committed, culprit, rolledBack);
            ask(jedis -> remember(jedis, messages(), committed));
          }
        });
  }

  private boolean remember(Jedis jedis, List<Message> messages, List<Outcome> outcomes) {
    try (Pipeline pipeline = jedis.pipelined()) {
      for (int i = 0; i < outcomes.size(); i++) {
        if (outcomes.get(i) == Outcome.Plain.APPLIED) {
          pipeline.sendCommand(
              Command.SET, prefix + messages.get(i).id(), "1", "PX", retentionMillis);
        }
      }
    }
    return true;
  }

  @Override
  public void releaseConnection() {
    store.releaseConnection();
  }

  @Override
  public void cutSlowBatches() {
    store.cutSlowBatches();
  }

  private boolean ask(Function<Jedis, Boolean> question) {
    try {
      return usableAt.passed() && redis.call(question);
    } catch (UnavailableException e) {
      LOG.warn("Going on without the inbox's cache: {}", e.getMessage());
      usableAt = Deadline.after(PAUSE);
      return false;
    }
  }

  @Override
  public void verify() {
    store.verify();
  }

  @Override
  public boolean isRecorded(String id) {
    return store.isRecorded(id);
  }

  @Override
  public void close() {
    store.close();
  }
}
