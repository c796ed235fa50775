package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.redis.Keys;
import dev.harrier.consumer.internal.redis.Redis;
import dev.harrier.consumer.internal.support.Deadline;
import java.time.Duration;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/** Answers duplicates from Redis. An entry is written only after its commit, so it never lies. */
final class CachedStore<H> implements Store<H> {
  private static final Logger LOG = LoggerFactory.getLogger(CachedStore.class);

  /** How long Redis is left alone after a failure, so that an outage slows few messages. */
  private static final Duration REST = Duration.ofSeconds(30);

  private final Store<H> store;
  private final Redis redis;
  private final String prefix;
  private final long retentionMillis;
  private volatile Deadline usableAt = Deadline.now();

  CachedStore(Store<H> store, Redis redis, Scope scope) {
    this.store = store;
    this.redis = redis;
    prefix = Keys.cache(scope.group());
    retentionMillis = scope.retention().toMillis();
  }

  @Override
  public Outcome process(H handler, Message message, Stopwatch stopwatch) throws Exception {
    String key = prefix + message.id();
    if (ask(jedis -> jedis.exists(key))) {
      return Outcome.Plain.DUPLICATE;
    }
    Outcome outcome = store.process(handler, message, stopwatch);
    if (outcome == Outcome.Plain.APPLIED) {
      ask(jedis -> jedis.set(key, "1", SetParams.setParams().px(retentionMillis)) != null);
    }
    return outcome;
  }

  private boolean ask(Function<Jedis, Boolean> question) {
    try {
      return usableAt.passed() && redis.call(question);
    } catch (UnavailableException e) {
      LOG.warn("Going on without the inbox's cache: {}", e.getMessage());
      usableAt = Deadline.after(REST);
      return false;
    }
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
