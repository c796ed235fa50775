package dev.harrier.consumer;

import static dev.harrier.consumer.KeyedMessages.HEADER;
import static dev.harrier.consumer.KeyedMessages.assertInOrder;
import static dev.harrier.consumer.KeyedMessages.ids;
import static dev.harrier.consumer.KeyedMessages.keyOf;
import static dev.harrier.consumer.KeyedMessages.publish;
import static dev.harrier.consumer.KeyedMessages.queue;
import static dev.harrier.consumer.Rig.AMQP_ONLY;
import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.stack.store.postgres.PostgresDatabase;
import dev.harrier.harness.stack.store.postgres.PostgresStore;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Order by key across processes, and with the inboxes that commit in other ways than Redis. */
class OrderByKeyIT extends RigTestBase {
  @TempDir Path folder;
  private int processes;

  /**
   * Appends in order. It always fails at the id in {@code fail}, and dies at that in {@code die}.
   */
  public static final class Appender {
    public static void main(String[] args) {
      Broker.builder()
          .settings(SettingsSource.environment())
          .redis(System.getenv("REDIS_URL"))
          .build()
          .consumer("orders")
          .concurrency(8)
          .orderByHeader("account")
          .start(
              Inbox.redis(),
              message -> {
                if (message.id().equals(System.getProperty("die"))) {
                  Runtime.getRuntime().halt(1);
                }
                if (message.id().equals(System.getProperty("fail"))) {
                  throw new IllegalStateException("no stock");
                }
                Thread.sleep(2);
                return RedisEffects.create().rpush("effects", message.id());
              });
    }
  }

  @Override
  Rig openRig() {
    return new Rig(Rig.stack().openSandbox(PostgresStore.ID));
  }

  @OnBothQueueTypes
  void theStandbyGoesOnInOrderAfterASigkill(QueueType type) throws IOException {
    Broker broker = rig.broker();
    broker.declare(queue(type));
    Child active = start("-Dfail=k0-5");
    eventually(() -> assertThat(rig.consumers(QUEUE)).as(active.tail(10)).isOne());
    QueueConsumer standby =
        broker
            .consumer(queue(type))
            .concurrency(8)
            .orderByHeader(HEADER)
            .start(Inbox.redis(), Rig.APPEND)
            .await(State.ONLINE, PATIENCE);
    publish(rig, ids(8, 200));
    eventually(() -> assertThat(rig.effects()).hasSizeGreaterThan(200));
    assertThat(standby.stats().received()).isZero();

    active.signal(Signal.KILL);

    rig.assertEffects(standby, ids(8, 200));
    assertInOrder(rig.effects(), ids(8, 200));
  }

  @Test
  @Tag("slow")
  void aMessageThatKillsItsProcessIsParkedAndNoOtherIs() throws Exception {
    Broker broker = rig.broker();
    broker.declare(queue(QueueType.QUORUM).withDeliveryLimit(13));
    publish(rig, ids(8, 30));

    for (int deaths = 0; deaths < 12; deaths++) {
      assertThat(start("-Ddie=k3-10").awaitExit(PATIENCE)).isTrue();
    }
    start("-Ddie=k3-10");

    List<String> healthy = ids(8, 30).stream().filter(id -> !id.equals("k3-10")).toList();
    eventually(() -> assertThat(rig.effects()).hasSameSizeAs(healthy));
    assertInOrder(rig.effects(), healthy);
    assertThat(rig.takeIds(QUEUE + ".parked")).containsExactly("k3-10");
  }

  @Test
  void aSharedTransactionNeverHoldsTwoOfOneKey() {
    HikariDataSource pool = rig.own(new HikariDataSource());
    pool.setDataSource(
        rig.dataSource(rig.sandbox.space(PostgresDatabase.class).endpoint().address()));
    pool.setMinimumIdle(0);
    rig.sql("CREATE TABLE effects (n serial, id text, key text, tx bigint DEFAULT txid_current())");
    QueueConsumer consumer =
        withBacklog(ids(16, 25))
            .start(
                Inbox.jdbc(pool).withGroupCommit(),
                (message, transaction) -> {
                  String sql = "INSERT INTO effects (id, key) VALUES (?, ?)";
                  try (PreparedStatement insert = transaction.prepareStatement(sql)) {
                    insert.setString(1, message.id());
                    insert.setString(2, keyOf(message.id()));
                    insert.execute();
                  }
                  failSomeTwice(message);
                });

    // A slow first batch pauses sharing, for longer than one backlog may last.
    String shared = "SELECT tx FROM effects GROUP BY tx HAVING count(*) > 1";
    List<String> sent = ids(16, 25);
    awaitApplied(consumer, sent.size());
    for (int round = 2; round <= 10 && rig.sql(shared).isEmpty(); round++) {
      List<String> all = ids(16, 25 * round);
      publish(rig, all.subList(sent.size(), all.size()));
      sent = all;
      awaitApplied(consumer, sent.size());
    }
    assertInOrder(rig.sql("SELECT id FROM effects ORDER BY n"), sent);
    assertThat(rig.sql(shared)).isNotEmpty();
    assertThat(rig.sql("SELECT tx FROM effects GROUP BY tx, key HAVING count(*) > 1")).isEmpty();
  }

  @Test
  void claimedEffectsKeepTheirOrder() {
    List<String> effects = new CopyOnWriteArrayList<>();
    QueueConsumer consumer =
        withBacklog(ids(4, 25))
            .start(
                Inbox.claims(),
                (message, idempotencyKey) -> {
                  failSomeTwice(message);
                  effects.add(message.id());
                });

    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(100));
    assertInOrder(effects, ids(4, 25));
  }

  private static void failSomeTwice(Message message) {
    if (message.id().matches("k[12]-1\\d") && message.attempt() <= 2) {
      throw new IllegalStateException("flaky");
    }
  }

  private static void awaitApplied(QueueConsumer consumer, int count) {
    eventually(() -> assertThat(consumer.stats().applied()).isEqualTo(count));
  }

  private ConsumerBuilder withBacklog(List<String> ids) {
    Broker broker = rig.broker();
    broker.declare(queue(QueueType.QUORUM));
    publish(rig, ids);
    return broker
        .consumer(queue(QueueType.QUORUM))
        .concurrency(2)
        .retry(new Retry(1, 1, Duration.ofMillis(10), 1))
        .orderByHeader(HEADER);
  }

  private Child start(String option) throws IOException {
    return rig.startJvm(
        Appender.class,
        AMQP_ONLY + "|jedis|redis-authx-core|commons-pool2",
        folder.resolve(++processes + ".log"),
        rig.amqpUrl(),
        rig.redisUrl(),
        option);
  }
}
