package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static dev.harrier.consumer.SqlConduct.PREPARED;
import static dev.harrier.consumer.SqlConduct.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import dev.harrier.harness.wire.Link;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcGroupCommitIT extends RigTestBase {
  private static final Retry NEVER = Retry.defaults().withImmediate(0).withDelayed(0);
  private static final List<String> ALL = ids(0, 300);

  private final HikariDataSource pool = rig.own(new HikariDataSource());
  private final Inbox.Jdbc inbox = Inbox.jdbc(pool).withGroupCommit();

  /** The first message that finds a finished mate in its transaction. */
  private final CompletableFuture<String> odd = new CompletableFuture<>();

  @Override
  Rig openRig() {
    return new Rig(Rig.stack().openSandbox(PostgresStore.ID));
  }

  @BeforeEach
  void createTables() {
    pool.setDataSource(
        rig.dataSource(rig.sandbox.space(PostgresDatabase.class).endpoint().address()));
    pool.setMinimumIdle(0);
    rig.sql(SqlConduct.SCHEMA);
  }

  @ParameterizedTest
  @CsvSource({"0, true", "1, true", "2, false"})
  void failingAndSlowMatesCostAHealthyMessageNothing(int seed, boolean grouped) {
    Random random = new Random(seed);
    Map<String, SqlConduct> conduct = new HashMap<>();
    ALL.forEach(id -> conduct.put(id, SqlConduct.draw(random, 15)));
    String slow = ALL.get(random.nextInt(ALL.size()));
    conduct.put(slow, PREPARED);
    List<String> healthy =
        ALL.stream().filter(id -> !conduct.get(id).fails() && !id.equals(slow)).toList();
    List<String> sent = new ArrayList<>(ALL);
    sent.addAll(healthy.subList(0, 60));
    Collections.shuffle(sent, random);
    Link wire = rig.amqpWire();
    ConsumerBuilder builder = rig.consumer(rig.brokerVia(wire), QueueType.values()[seed % 2]);
    rig.publish(sent);

    QueueConsumer consumer =
        builder
            .concurrency(2 + random.nextInt(3))
            .retry(NEVER)
            .start(
                grouped ? inbox : Inbox.jdbc(pool),
                (message, sql) -> {
                  conduct.get(message.id()).act(message.id(), sql);
                  if (message.id().equals(slow)) {
                    gate.await();
                  }
                });

    eventually(
        () ->
            assertThat(consumer.stats())
                .matches(s -> s.received() == sent.size() && s.held() == 1));
    assertThat(effects()).containsExactlyInAnyOrderElementsOf(healthy);
    assertThat(rig.takeIds(QUEUE + ".parked"))
        .containsExactlyInAnyOrderElementsOf(
            ALL.stream().filter(id -> conduct.get(id).fails()).toList());
    eventually(
        () ->
            assertThat(rig.sandbox.queues())
                .anyMatch(q -> q.name().equals(QUEUE) && q.total() == 1));
    wire.network().refuse();
    eventually(() -> assertThat(rig.ready(QUEUE)).isOne());
    assertThat(rig.takeIds(QUEUE)).containsExactly(slow);
  }

  @Test
  void finishedMatesAreAcknowledgedWhileTheOnlyHandlerIsSlowAndOrderHolds() {
    QueueConsumer consumer = startWithOneOdd(builder -> builder, (message, sql) -> gate.await());

    int before = ALL.indexOf(odd.join());
    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(before));
    assertThat(effects()).isEqualTo(ALL.subList(0, before));
    gate.countDown();

    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(ALL.size()));
    assertThat(effects()).isEqualTo(ALL);
    eventually(() -> assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero());
  }

  @Test
  void aStuckHandlerUsesItsOwnRetryAndCommitsNothingWhenItWakes() {
    Semaphore deaf = new Semaphore(0);
    QueueConsumer consumer =
        startWithOneOdd(
            builder -> builder.handlerTimeout(Duration.ofSeconds(1)),
            (message, sql) -> deaf.acquireUninterruptibly());

    eventually(
        () ->
            assertThat(consumer.stats())
                .matches(s -> s.parked() == 1 && s.applied() == ALL.size() - 1));
    deaf.release();
    eventually(() -> assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero());
    assertThat(effects())
        .hasSize(ALL.size() - 1)
        .doesNotHaveDuplicates()
        .doesNotContain(odd.join());
    assertThat(rig.takeIds(QUEUE + ".parked")).containsExactly(odd.join());
  }

  @Test
  void aFailureInAGroupIsNotCountedAndTheKeyIsNotAppliedTwice() {
    AtomicBoolean failed = new AtomicBoolean();
    QueueConsumer consumer =
        startWithOneOdd(
            builder -> builder.key(message -> message.id() + "!"),
            (message, sql) -> assertThat(failed.getAndSet(true)).isTrue());

    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(ALL.size()));
    assertThat(failed).isTrue();
    assertThat(effects()).isEqualTo(ALL.stream().map(id -> id + "!").toList());
  }

  @Test
  void groupsWithTheSameIdsAndRowsInOtherOrdersApplyEachOnce() {
    rig.sql("CREATE TABLE counters AS SELECT n, 0 AS total FROM generate_series(0, 2) n");
    Broker broker = rig.broker();
    List<String> queues = List.of("first", "second", "third");
    Random random = new Random(0);
    for (String queue : queues) {
      List<String> order = new ArrayList<>(ALL);
      for (int from = 0; from < order.size(); from += 30) {
        Collections.shuffle(order.subList(from, from + 30), random);
      }
      broker.declare(QueueSpec.classic(queue));
      rig.publish(queue, order);
    }
    JdbcHandler count =
        (message, sql) -> {
          PREPARED.act(message.id(), sql);
          execute(
              sql,
              "UPDATE counters SET total = total + 1 WHERE n = "
                  + Math.floorMod(message.id().hashCode(), 3));
        };

    List<QueueConsumer> consumers =
        queues.stream()
            .map(
                queue ->
                    broker
                        .consumer(queue)
                        .group("all")
                        .retry(NEVER)
                        .start(inbox.withRedisCache(), count))
            .toList();

    for (QueueConsumer consumer : consumers) {
      eventually(
          () ->
              assertThat(consumer.stats())
                  .matches(s -> s.applied() + s.duplicates() == ALL.size()));
    }
    assertThat(effects()).containsExactlyInAnyOrderElementsOf(ALL);
    assertThat(rig.sql("SELECT sum(total) FROM counters")).containsExactly("300");
    eventually(
        () ->
            assertThat(rig.<Set<String>>redis(jedis -> jedis.keys("harrier:cache:*")))
                .hasSameSizeAs(ALL));
  }

  @Test
  void aRecordHeldElsewhereDoesNotHoldBackTheMessageBeforeIt() throws SQLException {
    pool.setMaximumPoolSize(1);
    ConsumerBuilder builder = rig.consumer(QueueType.CLASSIC).retry(NEVER);
    AtomicReference<Connection> lent = new AtomicReference<>();
    QueueConsumer consumer =
        builder.start(
            Inbox.jdbc(pool),
            (message, sql) -> {
              lent.set(sql);
              PREPARED.act(message.id(), sql);
            });
    rig.publish("first");
    eventually(() -> assertThat(consumer.stats().applied()).isOne());
    assertThatThrownBy(lent.get()::createStatement).hasMessageContaining("has returned");

    try (Connection other = rig.sandbox.space(PostgresDatabase.class).connect()) {
      other.setAutoCommit(false);
      execute(other, "INSERT INTO harrier_inbox_v1 VALUES ('orders', 'm50', 'infinity')");
      rig.publish(ids(0, 60));
      eventually(
          () -> assertThat(consumer.stats()).matches(s -> s.applied() == 51 && s.held() == 10));
      other.commit();
    }

    eventually(
        () -> assertThat(consumer.stats()).matches(s -> s.applied() == 60 && s.duplicates() == 1));
    assertThat(effects()).hasSize(60).doesNotHaveDuplicates().doesNotContain("m50");
  }

  /** One handler thread inserts every id, and then does more for the odd one. */
  private QueueConsumer startWithOneOdd(UnaryOperator<ConsumerBuilder> options, JdbcHandler more) {
    ConsumerBuilder builder =
        rig.consumer(QueueType.CLASSIC).retry(NEVER).prefetch(Prefetch.fixed(ALL.size()));
    rig.publish(ALL);
    odd.orTimeout(Rig.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    return options
        .apply(builder)
        .start(
            inbox,
            (message, sql) -> {
              PREPARED.act(message.id(), sql);
              if (!odd.isDone()
                  && execute(sql, "SELECT 1 FROM effects WHERE tx = txid_current()").size() > 1) {
                odd.complete(message.id());
              }
              if (message.id().equals(odd.getNow(""))) {
                more.handle(message, sql);
              }
            });
  }

  private List<String> effects() {
    return rig.sql("SELECT id FROM effects ORDER BY tx, cmin::text::int");
  }
}
