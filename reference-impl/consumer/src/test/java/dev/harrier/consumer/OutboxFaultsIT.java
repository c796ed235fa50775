package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.PATIENCE;
import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.harrier.harness.process.Child;
import dev.harrier.harness.process.Signal;
import dev.harrier.harness.wire.Link;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An outbox whose relay, broker or database fails. */
@ParameterizedClass
@EnumSource(OutboxDatabase.class)
class OutboxFaultsIT extends OutboxTestBase {
  /** As many as a signalled relay has rows, so that its first round publishes them all. */
  private static final int KEYS = 50;

  @TempDir Path folder;

  OutboxFaultsIT(OutboxDatabase database) {
    super(database);
  }

  /** A relay and nothing else. */
  public static final class RelayProcess {
    public static void main(String[] args) throws InterruptedException {
      Broker.builder()
          .settings(SettingsSource.environment())
          .build()
          .outboxBuilder(OutboxDatabase.pool(System.getProperty("database")))
          .timeout(Duration.parse(System.getProperty("timeout")))
          .start();
      new CountDownLatch(1).await();
    }
  }

  @Test
  void aRelayKilledBetweenPublishAndDeleteIsRepeatedUnderTheSameIds() throws Exception {
    Child killed = signalBeforeItsDelete(Signal.KILL, PATIENCE);
    assertThat(killed.awaitExit(PATIENCE)).isTrue();
    assertThat(stored()).hasSize(50);
    assertThat(rig.takeIds(QUEUE)).containsExactlyInAnyOrderElementsOf(ids(0, 50));
    commit(writer(), ORDERS, keyed(50, 100));

    broker.outbox(pool);

    assertAllArriveInOrder(100);
  }

  @Test
  @Tag("slow")
  void aFrozenRelayLosesItsLockAndWorksAgainWhenItThaws() throws Exception {
    Child frozen = signalBeforeItsDelete(Signal.STOP, Duration.ofSeconds(3));
    commit(writer(), ORDERS, keyed(50, 100));

    Outbox standby = broker.outbox(pool);

    assertAllArriveInOrder(100);
    assertThat(standby.stats().published()).isEqualTo(100);
    standby.close();
    frozen.signal(Signal.CONT);
    commit(standby, ORDERS, message("later"));
    awaitStored();
    assertThat(rig.takeIds(QUEUE)).containsExactly("later");
  }

  @Test
  void sendsGoOnThroughABrokerOutageAndUseNoRetries() throws SQLException {
    Link wire = rig.amqpWire();
    Outbox outbox = brokerAt(rig.amqpUrl(wire)).outbox(pool);
    commit(outbox, ORDERS, keyed(0, 10));
    awaitStored();

    wire.network().refuse();
    eventually(
        () -> assertThat(outbox.problem().orElse("")).contains("no connection to the broker"));
    commit(outbox, ORDERS, keyed(10, 150));

    eventually(() -> assertThat(outbox.stats().pending()).isEqualTo(140));
    assertThat(outbox).returns(true, Outbox::isLive).returns(false, Outbox::isReady);
    assertThat(outbox.stats().oldest()).isPositive().isLessThan(PATIENCE);
    wire.network().accept();
    assertAllArriveInOrder(150);
    assertThat(outbox.stats().failures()).isZero();
    assertThat(outbox.isReady()).isTrue();
  }

  @Test
  @Tag("slow")
  void resetsOfBothConnectionsInADrainLoseAndReorderNothing() throws SQLException {
    Link amqp = rig.amqpWire();
    Link sql = rig.wireTo(database.endpoint(rig.sandbox));
    commit(writer(), ORDERS, keyed(0, 10_000));

    Outbox outbox = brokerAt(rig.amqpUrl(amqp)).outbox(poolVia(sql));

    for (Link wire : List.of(amqp, sql, amqp, sql)) {
      long before = outbox.stats().published();
      eventually(() -> assertThat(outbox.stats().published()).isGreaterThan(before + 20));
      wire.network().reset();
    }
    assertAllArriveInOrder(10_000);
    assertThat(outbox.stats().published()).as("some were repeated").isGreaterThan(10_000);
  }

  @Test
  void aDrainWithNoBrokerEndsAtItsDeadlineAndKeepsTheMessages() throws SQLException {
    Link wire = rig.amqpWire();
    wire.network().refuse();
    Outbox outbox =
        brokerAt(rig.amqpUrl(wire))
            .outboxBuilder(pool)
            .drainDeadline(Duration.ofMillis(200))
            .start();
    commit(outbox, ORDERS, message("kept"));

    assertThat(Rig.timed(outbox::close)).isLessThan(Duration.ofSeconds(5));

    eventually(() -> assertThat(outbox.isLive()).isFalse());
    assertThat(stored()).containsExactly("kept");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("slow")
  void aRelayOutlastsADatabaseThatIsDownAtTheStartAndLater(boolean silently) throws SQLException {
    Link wire = rig.wireTo(database.endpoint(rig.sandbox));
    wire.network().refuse();
    Outbox outbox = broker.outboxBuilder(poolVia(wire)).timeout(Duration.ofMillis(1500)).start();
    assertThat(outbox.isReady()).isFalse();
    wire.network().accept();
    eventually(() -> assertThat(outbox.isReady()).isTrue());

    (silently ? (Runnable) wire.network()::stall : (Runnable) wire.network()::refuse).run();
    eventually(() -> assertThat(outbox.problem().orElse("")).startsWith("the database"));
    commit(outbox, ORDERS, keyed(0, 50));

    assertThat(outbox).returns(true, Outbox::isLive).returns(false, Outbox::isReady);
    (silently ? (Runnable) wire.network()::resume : (Runnable) wire.network()::accept).run();
    assertAllArriveInOrder(50);
    eventually(() -> assertThat(outbox.problem()).isEmpty());
  }

  private HikariDataSource poolVia(Link wire) {
    return rig.own(OutboxDatabase.pool(database.url(rig.sandbox, wire.addresses().get(0))));
  }

  /** Lets a relay in its own process publish 50 rows, while a lock on one holds up its delete. */
  private Child signalBeforeItsDelete(Signal signal, Duration timeout)
      throws SQLException, IOException {
    commit(writer(), ORDERS, keyed(0, 50));
    try (Connection holder = begin();
        Statement lock = holder.createStatement()) {
      lock.execute("SELECT id FROM harrier_outbox_v1 WHERE id = 1 FOR UPDATE");
      Child relay =
          rig.startJvm(
              RelayProcess.class,
              Rig.AMQP_ONLY + "|HikariCP|postgresql|mariadb-java-client",
              folder.resolve("relay.log"),
              rig.amqpUrl(),
              "",
              "-Ddatabase=" + pool.getJdbcUrl(),
              "-Dtimeout=" + timeout);
      eventually(() -> assertThat(rig.ready(QUEUE)).as(relay.tail(10)).isEqualTo(50));
      relay.signal(signal);
      return relay;
    }
  }

  private static List<Outgoing> keyed(int from, int to) {
    return ids(from, to).stream().map(id -> message(id, "k" + number(id) % KEYS)).toList();
  }

  private static int number(String id) {
    return Integer.parseInt(id.substring(1));
  }

  /** Duplicates may come at any time, so only each message's first arrival counts. */
  private void assertAllArriveInOrder(int count) {
    awaitStored();
    List<String> arrived = rig.takeIds(QUEUE).stream().distinct().toList();
    assertThat(arrived.stream().sorted().toList())
        .isEqualTo(ids(0, count).stream().sorted().toList());
    for (int key = 0; key < KEYS; key++) {
      int wanted = key;
      assertThat(arrived.stream().map(OutboxFaultsIT::number).filter(n -> n % KEYS == wanted))
          .isSorted();
    }
  }
}
