package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import dev.harrier.harness.wire.Link;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcInboxIT extends RigTestBase {
  private static final Retry NEVER = Retry.defaults().withImmediate(0).withDelayed(0);

  private final PostgresDatabase database = rig.sandbox.space(PostgresDatabase.class);
  private final Inbox.Jdbc inbox = Inbox.jdbc(rig.dataSource(database.endpoint().address()));
  private final AtomicInteger calls = new AtomicInteger();

  @Override
  Rig openRig() {
    return new Rig(Rig.stack().openSandbox(PostgresStore.ID));
  }

  @BeforeEach
  void createTable() {
    rig.sql("CREATE TABLE effects (id text)");
  }

  @OnBothQueueTypes
  void simultaneousDuplicatesRunTheHandlerOnce(QueueType type) {
    List<QueueConsumer> consumers =
        Stream.generate(
                () -> rig.consumer(type).start(inbox, this::insert).await(State.ONLINE, PATIENCE))
            .limit(3)
            .toList();

    rig.publish(ids(0, 15).stream().flatMap(id -> Stream.of(id, id, id)).toList());

    eventually(
        () ->
            assertThat(consumers.stream().mapToLong(c -> c.stats().duplicates()).sum())
                .isEqualTo(30));
    assertThat(effects()).containsExactlyInAnyOrderElementsOf(ids(0, 15));
    assertThat(calls).hasValue(15);
  }

  @Test
  void noWayOfFailingPartsTheEffectFromItsRecord() {
    Broker broker = rig.broker();
    QueueConsumer consumer =
        rig.consumer(broker, QueueType.QUORUM)
            .retry(NEVER)
            .start(
                inbox,
                (message, transaction) -> {
                  insert(message, transaction);
                  switch (message.id()) {
                    case "throws" -> throw new IllegalStateException();
                    case "commits" -> transaction.commit();
                    case "rolls-back" -> transaction.rollback();
                    case "swallows" ->
                        assertThatThrownBy(
                                () -> transaction.createStatement().execute("SELECT 1/0"))
                            .isInstanceOf(SQLException.class);
                    default -> transaction.close();
                  }
                });
    rig.publish("throws", "commits", "rolls-back", "swallows", "closes");

    eventually(
        () -> assertThat(consumer.stats().parked() + consumer.stats().applied()).isEqualTo(5));
    assertThat(effects()).containsExactly("closes");
    assertThat(rig.sql("SELECT encode(message_id, 'escape') FROM harrier_inbox_v1"))
        .containsExactly("closes");
    assertThat(broker.parked(QUEUE).count()).isEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource({"QUORUM, true", "CLASSIC, false"})
  void anOutageInsideTheTransactionUsesNoRetry(QueueType type, boolean stalls) {
    Link wire = rig.wireTo(database.endpoint());
    Inbox.Jdbc faulty =
        Inbox.jdbc(rig.dataSource(wire.addresses().get(0))).withTimeout(Duration.ofSeconds(1));
    AtomicBoolean struck = new AtomicBoolean();
    QueueConsumer consumer =
        rig.consumer(type)
            .retry(NEVER)
            .start(
                faulty,
                (message, transaction) -> {
                  insert(message, transaction);
                  if (!struck.getAndSet(true)) {
                    (stalls ? (Runnable) wire.network()::stall : (Runnable) wire.network()::refuse)
                        .run();
                  }
                });
    rig.publish(ids(0, 5));
    eventually(() -> assertThat(struck).isTrue());
    eventually(
        () ->
            assertThat(consumer.problem().orElse(""))
                .startsWith(stalls ? "the database gave no connection" : "the database failed"));
    assertThat(consumer.stats().held()).isEqualTo(5);

    wire.network().resume();
    wire.network().accept();

    rig.awaitIdle(consumer);
    assertThat(effects()).containsExactlyInAnyOrderElementsOf(ids(0, 5));
    assertThat(consumer.stats().received()).isEqualTo(5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DO $$ BEGIN RAISE SQLSTATE '53400'; END $$", // As temp_file_limit does.
        "SELECT pg_terminate_backend(pg_backend_pid())",
        "DO $$ BEGIN RAISE serialization_failure; END $$"
      })
  void anErrorThatFollowsOneMessageIsItsFailureAndNoOutage(String sql) {
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM)
            .retry(NEVER)
            .start(
                inbox,
                (message, transaction) -> {
                  insert(message, transaction);
                  transaction
                      .createStatement()
                      .execute(message.id().equals("bad") ? sql : "SELECT");
                });

    rig.publish("bad", "next");

    eventually(
        () -> assertThat(consumer.stats().parked() + consumer.stats().applied()).isEqualTo(2));
    assertThat(effects()).containsExactly("next");
    assertThat(calls).as("it was first taken for an outage").hasValue(6);
    eventually(() -> assertThat(consumer.isReady()).isTrue());
  }

  @Test
  void handlersThatExhaustThePoolShowInHealth() {
    HikariDataSource pool = rig.own(new HikariDataSource());
    pool.setDataSource(inbox.dataSource());
    pool.setMaximumPoolSize(2);
    CountDownLatch both = new CountDownLatch(2);
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM)
            .concurrency(2)
            .drainDeadline(Duration.ofMillis(200))
            .start(
                Inbox.jdbc(pool),
                (message, transaction) -> {
                  both.countDown();
                  both.await();
                  pool.getConnection().close();
                })
            .await(State.ONLINE, PATIENCE);
    eventually(() -> assertThat(consumer.isReady()).isTrue());

    rig.publish("a", "b");

    eventually(() -> assertThat(consumer.isReady()).isFalse());
    assertThat(consumer.problem().orElse("")).contains("the pool is exhausted");
  }

  @Test
  void aTableThatCannotBeWrittenShowsBeforeAnyMessage() {
    rig.sql(
        "CREATE TABLE harrier_inbox_v1 (consumer_group text CHECK (false), message_id bytea, expires_at timestamptz)");

    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM).start(inbox, this::insert).await(State.ONLINE, PATIENCE);

    assertThat(consumer.isReady()).isFalse();
    eventually(() -> assertThat(consumer.problem().orElse("")).contains("check constraint"));
  }

  @Test
  void aStuckHandlersLocksAreFreedForTheRetry() {
    Semaphore deaf = new Semaphore(0);
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM)
            .handlerTimeout(Duration.ofSeconds(1))
            .start(
                inbox,
                (message, transaction) -> {
                  insert(message, transaction);
                  if (message.attempt() == 1) {
                    deaf.acquireUninterruptibly();
                  }
                });
    rig.publish("a");

    eventually(() -> assertThat(consumer.stats().applied()).isOne());
    deaf.release();
    assertThat(effects()).containsExactly("a");
  }

  @Test
  void recordsAreScopedByGroupAndCleanedUp() {
    QueueConsumer lasting = rig.consumer(QueueType.CLASSIC).start(inbox, this::insert);
    rig.publish("a");
    eventually(() -> assertThat(lasting.stats().applied()).isOne());
    lasting.close();
    rig.consumer(QueueType.CLASSIC)
        .group("brief")
        .retention(Duration.ofMillis(300))
        .start(inbox, this::insert);
    rig.publish("a");

    eventually(() -> assertThat(effects()).containsExactly("a", "a"));
    eventually(
        () ->
            assertThat(
                    rig.sql(
                        "SELECT consumer_group || ' ' || round(extract(epoch FROM expires_at - now()) / 3600) FROM harrier_inbox_v1"))
                .containsExactly("orders 24"));
  }

  @Test
  void theCacheAnswersWithoutTheDatabaseAndTheDatabaseWithoutTheCache() {
    Link sql = rig.wireTo(database.endpoint());
    Link redis = rig.redisWire();
    QueueConsumer consumer =
        rig.consumer(rig.broker(rig.amqpUrl(), rig.redisUrl(redis)), QueueType.QUORUM)
            .start(
                Inbox.jdbc(rig.dataSource(sql.addresses().get(0))).withRedisCache(), this::insert);
    rig.publish("a");
    eventually(() -> assertThat(consumer.stats().applied()).isOne());

    sql.network().refuse();
    rig.publish("a");
    eventually(() -> assertThat(consumer.stats().duplicates()).isOne());
    sql.network().accept();
    redis.network().refuse();
    rig.publish("a", "b");

    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(2));
    assertThat(effects()).containsExactlyInAnyOrder("a", "b");
  }

  private void insert(Message message, Connection transaction) throws SQLException {
    calls.incrementAndGet();
    try (PreparedStatement insert =
        transaction.prepareStatement("INSERT INTO effects VALUES (?)")) {
      insert.setString(1, message.id());
      insert.executeUpdate();
    }
  }

  private List<String> effects() {
    return rig.sql("SELECT id FROM effects");
  }
}
