package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.QUEUE;
import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;

/** Gives each test of the outbox a database, a broker and a queue. */
abstract class OutboxTestBase {
  static final Destination ORDERS = Destination.queue(QUEUE);

  final OutboxDatabase database;
  @AutoClose final Rig rig;
  final HikariDataSource pool;
  final Broker broker;

  OutboxTestBase(OutboxDatabase database) {
    this.database = database;
    rig = new Rig(database.openSandbox());
    pool = rig.own(OutboxDatabase.pool(database.url(rig.sandbox)));
    broker = brokerAt(rig.amqpUrl());
    declare(QUEUE, Map.of());
  }

  final Broker brokerAt(String url) {
    return rig.own(Broker.builder().uris(url).build());
  }

  final void declare(String queue, Map<String, Object> arguments) {
    rig.amqp(channel -> channel.queueDeclare(queue, true, false, false, arguments));
  }

  /** An outbox that only writes. */
  Outbox writer() {
    return broker.outboxBuilder(pool).withoutRelay().start();
  }

  static Outgoing message(String id) {
    return Outgoing.of(id).withId(id);
  }

  static Outgoing message(String id, String key) {
    return message(id).withOrderKey(key);
  }

  Connection begin() throws SQLException {
    Connection transaction = pool.getConnection();
    transaction.setAutoCommit(false);
    return transaction;
  }

  void commit(Outbox outbox, Destination destination, Outgoing... messages) throws SQLException {
    commit(outbox, destination, List.of(messages));
  }

  void commit(Outbox outbox, Destination destination, List<Outgoing> messages) throws SQLException {
    try (Connection transaction = begin()) {
      for (Outgoing message : messages) {
        outbox.send(transaction, destination, message);
      }
      transaction.commit();
    }
  }

  /** Returns the first column, if there is one. */
  List<String> sql(String text) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(text) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows;
  }

  List<String> stored() throws SQLException {
    return sql("SELECT message_id FROM harrier_outbox_v1 ORDER BY id");
  }

  /** Waits until the table holds only these. */
  void awaitStored(String... ids) {
    eventually(() -> assertThat(stored()).containsExactly(ids));
  }
}
