package dev.harrier.benchmarks.library;

import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.consumer.internal.inbox.InboxScope;
import dev.harrier.consumer.internal.inbox.InboxStores;
import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.inbox.StagingStore;
import dev.harrier.consumer.internal.redis.Redis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import redis.clients.jedis.Jedis;

/** The JMH benchmark of {@link RedisCommitRow}: the Redis inbox's commit, with no broker. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls the setup.
public class RedisCommits {
  static final int BATCH = 250;

  /** A database that the benchmark may empty. */
  @Param("")
  public String url;

  /** Whether all messages append to one list, or each writes a key of its own. */
  @Param("true")
  public boolean oneKey;

  private Redis redis;
  private StagingStore<?> store;
  private long serial;

  /** Opens the inbox. */
  @org.openjdk.jmh.annotations.Setup
  public void open() {
    redis = new Redis(url);
    var scope = new InboxScope("bench", Duration.ofDays(1), Duration.ofMinutes(1));
    store = (StagingStore<?>) InboxStores.open(Inbox.redis(), scope, redis);
  }

  /** Commits a batch of new messages. */
  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void commit() {
    List<Outcome.Staged> batch = new ArrayList<>();
    for (int i = 0; i < BATCH; i++) {
      String id = Long.toString(serial++);
      RedisEffects effects = RedisEffects.create().rpush(oneKey ? "effects" : "effect:" + id, id);
      batch.add(new Outcome.Staged(store, id, effects.writes()));
    }
    if (!store.commit(batch).stream().allMatch(Outcome.Plain.APPLIED::equals)) {
      throw new IllegalStateException("a new message was not applied");
    }
  }

  /** Keeps the database from growing. */
  @TearDown(Level.Iteration)
  public void empty() {
    redis.call(Jedis::flushDB);
  }

  /** Closes the connections. */
  @TearDown
  public void close() {
    redis.close();
  }
}
