package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static dev.harrier.consumer.Rig.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.GetResponse;
import com.zaxxer.hikari.HikariDataSource;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an outbox does on every database while the servers are well. */
abstract class OutboxContract extends OutboxTestBase {
  OutboxContract(OutboxDatabase database) {
    super(database);
  }

  @Test
  void onlyWhatCommitsIsPublishedAndARowThatCommitsLateIsNotSkipped() throws SQLException {
    Outbox outbox = broker.outbox(pool);
    try (Connection late = begin();
        Connection undone = begin()) {
      String id = outbox.send(late, ORDERS, Outgoing.of("late").withOrderKey("k"));
      outbox.send(undone, ORDERS, message("undone", "k"));
      undone.rollback();
      commit(outbox, ORDERS, ids(0, 20).stream().map(each -> message(each, "k")).toList());

      awaitStored();
      assertThat(rig.takeIds(QUEUE)).isEqualTo(ids(0, 20));

      late.commit();
      awaitStored();
      assertThat(rig.take(QUEUE))
          .singleElement()
          .extracting(GetResponse::getProps)
          .returns(id, AMQP.BasicProperties::getMessageId)
          .returns(2, AMQP.BasicProperties::getDeliveryMode)
          .returns("k", got -> got.getHeaders().get("x-order-key").toString());
    }
  }

  @Test
  @SuppressWarnings("JavaUtilDate") // AMQP's client takes no other time.
  void aMessageArrivesAsAPublisherWouldHaveSentIt() throws SQLException {
    Map<String, Object> headers = new HashMap<>();
    headers.put("traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01");
    headers.put("numbers", List.of((byte) 1, (short) 2, 3, 4L, 5f, 6d, new BigDecimal("-7.25")));
    headers.put("table", Map.of("bytes", new byte[] {0, -1}, "array", new Object[] {true, "é"}));
    headers.put("time", new Date(1_700_000_000_000L));
    headers.put("nothing", null);
    AMQP.BasicProperties properties =
        new AMQP.BasicProperties(
            "text/plain",
            "gzip",
            headers,
            1,
            3,
            "correlation",
            "reply",
            "600000",
            "id ' 😀",
            new Date(1_600_000_000_000L),
            "type",
            rig.sandbox.user(),
            "app",
            "cluster");
    byte[] body = new byte[300_000];
    new Random(1).nextBytes(body);
    Outgoing message = new Outgoing(properties, body).withOrderKey("\0'😀".repeat(42));
    Destination destination = new Destination("amq.topic", "it's.😀");
    rig.amqp(channel -> channel.queueBind(QUEUE, "amq.topic", "#"));

    broker.publisher(destination).publish(message).orThrow();
    commit(broker.outbox(pool), destination, message);

    awaitStored();
    List<GetResponse> both = rig.take(QUEUE);
    assertThat(both).hasSize(2);
    assertThat(both.get(1).getProps()).usingRecursiveComparison().isEqualTo(both.get(0).getProps());
    assertThat(both.get(1).getProps().getHeaders()).hasSize(headers.size() + 1);
    assertThat(both.get(1).getEnvelope().getRoutingKey()).isEqualTo(destination.routingKey());
    assertThat(both.get(1).getBody()).isEqualTo(body);
  }

  @Test
  void aMessageThatAmqpCannotCarryIsRefusedAtTheSend() throws SQLException {
    Outbox outbox = writer();

    assertThatThrownBy(() -> commit(outbox, ORDERS, message("a").withHeader("h", new Object())))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("AMQP cannot carry");
    assertThatThrownBy(
            () ->
                commit(
                    outbox, ORDERS, message("a").withHeader(Outgoing.ORDER_KEY, "é".repeat(128))))
        .hasMessage("an order key must be at most 255 bytes");
    assertThatThrownBy(() -> broker.outboxBuilder(pool).name("it's").start())
        .hasMessageContaining("an outbox's name");
    assertThat(stored()).isEmpty();
  }

  @Test
  void anUnroutableMessageHoldsBackOnlyItsKeyEvenWithMoreThanABatchBehindIt() throws SQLException {
    Outbox writer = writer();
    commit(writer, Destination.queue("missing"), message("stuck", "k"));
    commit(writer, ORDERS, ids(0, 1100).stream().map(id -> message(id, "k")).toList());
    commit(writer, ORDERS, message("upper", "K"), message("padded", "k "), message("no key"));

    Outbox outbox = broker.outbox(pool);

    eventually(
        () ->
            assertThat(outbox.stats())
                .returns(1101L, OutboxStats::pending)
                .returns(1L, OutboxStats::failing)
                .returns(1100L, OutboxStats::held));
    assertThat(rig.takeIds(QUEUE)).containsExactlyInAnyOrder("upper", "padded", "no key");
    assertThat(outbox.isReady()).isTrue();
    assertThat(outbox.problem().orElseThrow()).contains("stuck", "NO_ROUTE", "missing");

    sql("DELETE FROM harrier_outbox_v1 WHERE message_id LIKE 'm__%'");
    declare("missing", Map.of());
    awaitStored();
    assertThat(rig.takeIds("missing")).containsExactly("stuck");
    assertThat(rig.takeIds(QUEUE)).isEqualTo(ids(0, 10));
    eventually(() -> assertThat(outbox.problem()).isEmpty());
  }

  @Test
  void aNackedMessageIsNotOvertakenByOneThatWouldFit() throws SQLException {
    declare("small", Map.of("x-max-length-bytes", 100, "x-overflow", "reject-publish"));
    rig.send("small", List.of(Outgoing.of(new byte[60]).withId("filler")));
    Outbox outbox = broker.outbox(pool);
    Destination small = Destination.queue("small");

    commit(
        outbox,
        small,
        Outgoing.of(new byte[60]).withId("large").withOrderKey("k"),
        message("next", "k"),
        message("other", "j"));

    eventually(() -> assertThat(outbox.stats().failures()).isGreaterThan(1));
    awaitStored("large", "next");
    List<String> arrived = new ArrayList<>(rig.takeIds("small"));
    awaitStored();
    arrived.addAll(rig.takeIds("small"));
    assertThat(arrived).containsExactly("filler", "other", "large", "next");
  }

  @Test
  void messagesThatCloseAChannelOrCannotBeReadBlockNoOthersAndCanBeDeleted() throws SQLException {
    Outbox writer = writer();
    AMQP.BasicProperties badExpiry = new AMQP.BasicProperties.Builder().expiration("soon").build();
    commit(writer, new Destination("missing", "x"), message("no exchange", "a"));
    commit(writer, ORDERS, new Outgoing(badExpiry, new byte[0]).withId("bad").withOrderKey("b"));
    commit(writer, ORDERS, message("damaged", "c"), message("free", "d"));
    commit(writer, ORDERS, message("a2", "a"), message("b2", "b"), message("c2", "c"));
    sql("UPDATE harrier_outbox_v1 SET properties = 'x' WHERE message_id = 'damaged'");

    Outbox outbox = broker.outbox(pool);

    eventually(() -> assertThat(outbox.stats().held()).isEqualTo(3));
    awaitStored("no exchange", "bad", "damaged", "a2", "b2", "c2");
    assertThat(rig.takeIds(QUEUE)).containsOnly("free");
    assertThat(sql("SELECT problem FROM harrier_outbox_v1 WHERE failures > 0 ORDER BY id"))
        .satisfiesExactly(
            problem -> assertThat(problem).contains("no exchange 'missing'"),
            problem -> assertThat(problem).contains("invalid expiration"),
            problem -> assertThat(problem).contains("cannot be read"));

    for (String id : sql("SELECT id FROM harrier_outbox_v1 WHERE failures > 0")) {
      sql("DELETE FROM harrier_outbox_v1 WHERE id = " + id);
    }
    awaitStored();
    assertThat(rig.takeIds(QUEUE)).containsExactlyInAnyOrder("a2", "b2", "c2");
  }

  @Test
  void aReturnIsNotTakenForThatOfAnotherMessageWithTheSameIdAndBody() throws SQLException {
    Outbox writer = writer();
    commit(writer, ORDERS, message("same"));
    commit(writer, Destination.queue("missing"), message("same"));

    broker.outbox(pool);

    awaitStored("same");
    assertThat(sql("SELECT routing_key FROM harrier_outbox_v1")).containsExactly("missing");
    assertThat(rig.takeIds(QUEUE)).containsExactly("same");
  }

  @Test
  void twoRelaysPublishEachMessageOnceAndInOrderAndLeaveOtherOutboxesAlone() throws SQLException {
    commit(broker.outboxBuilder(pool).name("other").withoutRelay().start(), ORDERS, message("not"));
    List<Outbox> both = List.of(broker.outbox(pool), brokerAt(rig.amqpUrl()).outbox(pool));

    for (int i = 0; i < 60; i++) {
      commit(both.get(i % 2), ORDERS, message("m" + i, "k"));
    }

    awaitStored("not");
    assertThat(rig.takeIds(QUEUE)).isEqualTo(ids(0, 60));
    both.get(0).close();
    commit(both.get(0), ORDERS, message("taken over"));
    awaitStored("not");
    assertThat(rig.takeIds(QUEUE)).containsExactly("taken over");
  }

  @Test
  void aSendWakesTheRelayAndClosingTheBrokerDrainsIt() throws SQLException {
    Outbox outbox = broker.outboxBuilder(pool).pollEvery(Duration.ofHours(1)).start();
    eventually(() -> assertThat(outbox.isReady()).isTrue());
    commit(outbox, ORDERS, message("own"));
    awaitStored();
    Outbox writer = writer();
    List<Outgoing> large =
        ids(0, 6).stream().map(id -> Outgoing.of(new byte[1 << 20]).withId(id)).toList();
    commit(writer, ORDERS, large);

    broker.close();

    assertThat(stored()).isEmpty();
    assertThat(rig.ready(QUEUE)).isEqualTo(7);
    assertThat(outbox.isLive()).isFalse();
    assertThat(broker.outboxes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHandlersMessagesCommitWithItsInboxRecordOrNotAtAll(boolean groupCommit) {
    Outbox outbox = broker.outbox(pool);
    declare("in", Map.of());
    rig.publish("in", ids(0, 200));
    rig.publish("in", ids(0, 20));
    Inbox.Jdbc inbox = Inbox.jdbc(pool);

    QueueConsumer consumer =
        broker
            .consumer("in")
            .start(
                groupCommit ? inbox.withGroupCommit() : inbox,
                (received, transaction) -> {
                  outbox.send(transaction, ORDERS, message(received.id()));
                  if (received.id().endsWith("99")) {
                    throw new DoNotRetryException("it fails after its send");
                  }
                });

    eventually(() -> assertThat(consumer.stats().duplicates()).isEqualTo(20));
    rig.awaitIdle(consumer);
    awaitStored();
    assertThat(rig.takeIds(QUEUE))
        .containsExactlyInAnyOrderElementsOf(
            ids(0, 200).stream().filter(id -> !id.endsWith("99")).toList());
  }

  @Test
  void aRowOfFormatOneIsStillPublished() throws SQLException {
    writer();
    try (Connection connection = pool.getConnection();
        PreparedStatement insert =
            connection.prepareStatement(
                "INSERT INTO harrier_outbox_v1 (outbox, message_id, order_key, exchange,"
                    + " routing_key, properties, body, bytes, written_at, retry_at, blocked_key,"
                    + " failures, problem) VALUES ('amqp', 'old', 'amqp/k', '', 'orders', ?,"
                    + " 'hi', 32, 1, 9223372036854775807, 'amqp/k', 0, NULL)")) {
      insert.setBytes(
          1,
          HexFormat.of().parseHex("003c00000000000000000002308000000007016e490000000702036f6c64"));
      insert.executeUpdate();
    }

    broker.outbox(pool);

    awaitStored();
    GetResponse got = rig.take(QUEUE).get(0);
    assertThat(got.getBody()).asString().isEqualTo("hi");
    assertThat(got.getProps().getMessageId()).isEqualTo("old");
    assertThat(got.getProps().getHeaders()).isEqualTo(Map.of("n", 7));
  }

  @Test
  void aPoolOfOneWithoutAutoCommitIsEnoughAndItsSessionStaysAsItWas() throws SQLException {
    HikariDataSource single = rig.own(OutboxDatabase.pool(pool.getJdbcUrl()));
    single.setMaximumPoolSize(1);
    single.setConnectionTimeout(Rig.PATIENCE.toMillis());
    single.setAutoCommit(false);
    single.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
    String before = session(single);
    Outbox outbox = broker.outbox(single);

    try (Connection transaction = single.getConnection()) {
      outbox.send(transaction, ORDERS, message("a"));
      transaction.commit();
    }

    awaitStored();
    assertThat(rig.takeIds(QUEUE)).containsExactly("a");
    assertThat(session(single)).isEqualTo(before);
  }

  private String session(HikariDataSource source) throws SQLException {
    String settings =
        database == OutboxDatabase.POSTGRESQL
            ? "current_setting('statement_timeout'), current_setting('enable_sort')"
            : "@@wait_timeout, ' ', @@innodb_lock_wait_timeout";
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT concat(" + settings + ")")) {
      row.next();
      return row.getString(1) + " " + connection.getTransactionIsolation();
    }
  }
}
