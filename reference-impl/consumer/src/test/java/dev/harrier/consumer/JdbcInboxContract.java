package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.wire.Link;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JDBC inbox does on every database. */
abstract class JdbcInboxContract extends RigTestBase {
  static final Retry NEVER = Retry.defaults().withImmediate(0).withDelayed(0);

  final Inbox.Jdbc inbox = Inbox.jdbc(dataSource(server().address()));
  final AtomicInteger calls = new AtomicInteger();

  abstract Endpoint server();

  abstract DataSource dataSource(InetSocketAddress via);

  /** A query for each record's group and the hours until it expires, such as "orders 24". */
  abstract String groupsAndHoursLeft();

  /** Makes the inbox's table with a check constraint named "never", which no row passes. */
  abstract String createUnwritableTable();

  /** A query for the server's timeouts in this session. */
  abstract String sessionTimeouts();

  @BeforeEach
  void createTable() {
    sql("CREATE TABLE effects (id text)");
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
  void onlyEqualIdsAreDuplicates() {
    String longest = "語".repeat(599);
    List<String> distinct =
        List.of(
            "a", "A", "a ", "a\0", "á", "ss", "ß", "😀", "😁", "'\\", longest + "1", longest + "2");
    QueueConsumer consumer =
        rig.consumer(QueueType.CLASSIC)
            .group("g".repeat(255))
            .key(Message::text)
            .start(inbox, (message, transaction) -> calls.incrementAndGet());

    rig.send(QUEUE, Stream.of(distinct, distinct).flatMap(List::stream).map(Outgoing::of).toList());

    eventually(() -> assertThat(consumer.stats().duplicates()).isEqualTo(distinct.size()));
    assertThat(calls).hasValue(distinct.size());
    assertThat(records()).containsExactlyInAnyOrderElementsOf(distinct);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noWayOfFailingPartsTheEffectFromItsRecord(boolean managed) {
    Broker broker = rig.broker();
    QueueConsumer consumer =
        rig.consumer(broker, QueueType.QUORUM)
            .retry(NEVER)
            .start(
                managedIf(managed, inbox),
                (message, transaction) -> {
                  insert(message, transaction);
                  switch (message.id()) {
                    case "throws" -> throw new IllegalStateException();
                    case "commits" -> transaction.commit();
                    case "rolls-back" -> transaction.rollback();
                    case "swallows" -> SqlConduct.swallow(transaction, "SELECT * FROM missing");
                    default -> transaction.close();
                  }
                });
    rig.publish("throws", "commits", "rolls-back", "swallows", "closes");

    eventually(
        () -> assertThat(consumer.stats().parked() + consumer.stats().applied()).isEqualTo(5));
    // Whether an error ends the transaction is the database's choice.
    assertThat(effects()).contains("closes").isSubsetOf("closes", "swallows");
    assertThat(records()).containsExactlyInAnyOrderElementsOf(effects());
    assertThat(consumer.stats().applied()).isEqualTo(effects().size());
    assertThat(broker.parked(QUEUE).count()).isEqualTo(5 - effects().size());
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, true"})
  void aDeadlockKeepsNoPartOfItsVictim(boolean managed, boolean swallowed) {
    sql("CREATE TABLE locks (id varchar(1) PRIMARY KEY, n int)");
    sql("INSERT INTO locks VALUES ('a', 0), ('b', 0)");
    String update = "UPDATE locks SET n = n + 1 WHERE id = '%s'";
    CountDownLatch both = new CountDownLatch(2);
    QueueConsumer consumer =
        rig.consumer(QueueType.CLASSIC)
            .concurrency(2)
            .start(
                managedIf(managed, inbox),
                (message, transaction) -> {
                  SqlConduct.execute(transaction, update.formatted(message.id()));
                  both.countDown();
                  both.await();
                  try {
                    SqlConduct.execute(
                        transaction, update.formatted(message.id().equals("a") ? "b" : "a"));
                  } catch (SQLException deadlock) {
                    gate.countDown();
                    if (!swallowed) {
                      throw deadlock;
                    }
                  }
                  insert(message, transaction);
                });
    eventually(() -> assertThat(consumer.isReady()).isTrue());

    rig.publish("a", "b");

    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(2));
    assertThat(gate.getCount()).as("there was a deadlock").isZero();
    assertThat(sql("SELECT n FROM locks")).containsExactly("2", "2");
    assertThat(effects()).containsExactlyInAnyOrder("a", "b");
    assertThat(records()).containsExactlyInAnyOrder("a", "b");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void thePoolGetsItsConnectionBackWithItsOwnTimeouts(boolean managed) throws SQLException {
    HikariDataSource pool = rig.own(new HikariDataSource());
    pool.setDataSource(inbox.dataSource());
    pool.setMaximumPoolSize(1);
    List<String> during = new CopyOnWriteArrayList<>();
    QueueConsumer consumer =
        rig.consumer(QueueType.CLASSIC)
            .start(
                managedIf(managed, Inbox.jdbc(pool)),
                (message, sql) -> during.addAll(SqlConduct.execute(sql, sessionTimeouts())));

    rig.publish(ids(0, 20));

    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(20));
    List<String> usual = sql(sessionTimeouts());
    assertThat(during).hasSize(20).doesNotContainAnyElementsOf(usual);
    try (Connection connection = pool.getConnection()) {
      assertThat(SqlConduct.execute(connection, sessionTimeouts())).isEqualTo(usual);
    }
  }

  @Test
  void groupCommitAppliesABacklogOnce() {
    ConsumerBuilder builder = rig.consumer(QueueType.CLASSIC);
    rig.publish(Stream.concat(ids(0, 50).stream(), ids(0, 50).stream()).toList());

    QueueConsumer consumer = builder.start(inbox.withGroupCommit(), this::insert);

    eventually(() -> assertThat(consumer.stats().duplicates()).isEqualTo(50));
    rig.awaitIdle(consumer);
    assertThat(effects()).containsExactlyInAnyOrderElementsOf(ids(0, 50));
  }

  @ParameterizedTest
  @CsvSource({"QUORUM, true", "CLASSIC, false"})
  void anOutageInsideTheTransactionUsesNoRetry(QueueType type, boolean stalls) {
    Link wire = rig.wireTo(server());
    Inbox.Jdbc faulty =
        Inbox.jdbc(dataSource(wire.addresses().get(0))).withTimeout(Duration.ofSeconds(1));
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

  /** For a statement that fails as in an outage: if one message always meets it, it is parked. */
  void assertParksTheMessageThatRuns(String sql) {
    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM)
            .retry(NEVER)
            .start(
                inbox,
                (message, transaction) -> {
                  insert(message, transaction);
                  transaction
                      .createStatement()
                      .execute(message.id().equals("bad") ? sql : "SELECT 1");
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
    sql(createUnwritableTable());

    QueueConsumer consumer =
        rig.consumer(QueueType.QUORUM).start(inbox, this::insert).await(State.ONLINE, PATIENCE);

    assertThat(consumer.isReady()).isFalse();
    eventually(() -> assertThat(consumer.problem().orElse("")).contains("never"));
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
    eventually(() -> assertThat(sql(groupsAndHoursLeft())).containsExactly("orders 24"));
  }

  @Test
  void theCacheAnswersWithoutTheDatabaseAndTheDatabaseWithoutTheCache() {
    Link sql = rig.wireTo(server());
    Link redis = rig.redisWire();
    QueueConsumer consumer =
        rig.consumer(rig.broker(rig.amqpUrl(), rig.redisUrl(redis)), QueueType.QUORUM)
            .start(Inbox.jdbc(dataSource(sql.addresses().get(0))).withRedisCache(), this::insert);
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

  void insert(Message message, Connection transaction) throws SQLException {
    calls.incrementAndGet();
    try (PreparedStatement insert =
        transaction.prepareStatement("INSERT INTO effects VALUES (?)")) {
      insert.setString(1, message.id());
      insert.executeUpdate();
    }
  }

  List<String> effects() {
    return sql("SELECT id FROM effects");
  }

  List<String> records() {
    return rows("SELECT message_id FROM harrier_inbox_v1").stream()
        .map(id -> new String((byte[]) id, UTF_8))
        .toList();
  }

  List<String> sql(String text) {
    return rows(text).stream().map(String::valueOf).toList();
  }

  private List<Object> rows(String text) {
    List<Object> column = new ArrayList<>();
    try (Connection connection = inbox.dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      ResultSet rows = statement.execute(text) ? statement.getResultSet() : null;
      while (rows != null && rows.next()) {
        column.add(rows.getObject(1));
      }
      return column;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  private static Inbox.Jdbc managedIf(boolean managed, Inbox.Jdbc inbox) {
    return managed ? inbox.withTransactions(new PlainTransactions(inbox.dataSource())) : inbox;
  }
}
