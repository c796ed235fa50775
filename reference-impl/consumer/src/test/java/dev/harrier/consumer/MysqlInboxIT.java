package dev.harrier.consumer;

import static dev.harrier.consumer.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.store.mysql.MysqlDatabase;
import dev.harrier.harness.stack.store.mysql.MysqlStore;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mariadb.jdbc.MariaDbDataSource;

class MysqlInboxIT extends JdbcInboxContract {
  /** Format 1, written out as the manual gives it. */
  private static final String TABLE =
      """
      CREATE TABLE harrier_inbox_v1 (
        consumer_group varbinary(255) NOT NULL,
        message_id varbinary(1800) NOT NULL,
        expires_at datetime(6) NOT NULL,
        connection_id bigint unsigned NOT NULL,
        PRIMARY KEY (consumer_group, message_id),
        INDEX harrier_inbox_v1_expiry (expires_at)) ENGINE = InnoDB
      """;

  private static final String RECORD =
      "INSERT INTO harrier_inbox_v1 VALUES ('orders', '%s', utc_timestamp() + INTERVAL 1 HOUR, 0)";

  @Override
  Rig openRig() {
    return new Rig(Rig.stack().openSandbox(MysqlStore.ID));
  }

  @Override
  Endpoint server() {
    return rig.sandbox.space(MysqlDatabase.class).endpoint();
  }

  @Override
  DataSource dataSource(InetSocketAddress via) {
    try {
      return new MariaDbDataSource(
          rig.sandbox.space(MysqlDatabase.class).placeholders(via).get("mariadb.jdbc.url"));
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  String groupsAndHoursLeft() {
    return "SELECT cast(concat(consumer_group, ' ', round(timestampdiff(MINUTE, utc_timestamp(), expires_at) / 60)) AS char) FROM harrier_inbox_v1";
  }

  @Override
  String createUnwritableTable() {
    return TABLE.replace("PRIMARY KEY", "CONSTRAINT never CHECK (connection_id = 0), PRIMARY KEY");
  }

  @Override
  String sessionTimeouts() {
    return "SELECT concat(@@wait_timeout, ' ', @@innodb_lock_wait_timeout)";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1205", // A lock timeout.
        "KILL connection_id()",
        "ROLLBACK"
      })
  void anErrorThatFollowsOneMessageIsItsFailureAndNoOutage(String sql) {
    assertParksTheMessageThatRuns(sql);
  }

  @ParameterizedTest
  @ValueSource(strings = {"message_id varchar(500)", "message_id varbinary(255)"})
  void aTableThatWouldConfuseIdsIsRefused(String column) {
    sql(TABLE.replace("message_id varbinary(1800)", column));

    QueueConsumer consumer = rig.consumer(QueueType.CLASSIC).start(inbox, this::insert);

    eventually(() -> assertThat(consumer.problem().orElse("")).contains("varbinary(1800)"));
  }

  @Test
  void aStoredRecordCounts() {
    sql(TABLE);
    sql(RECORD.formatted("old"));
    QueueConsumer consumer = rig.consumer(QueueType.CLASSIC).start(inbox, this::insert);

    rig.publish("old", "new");

    eventually(() -> assertThat(consumer.stats().applied()).isOne());
    assertThat(effects()).containsExactly("new");
  }

  @Test
  void anothersRecordDoesNotStandInForOneThatWasRolledBack() {
    QueueConsumer consumer =
        rig.consumer(QueueType.CLASSIC)
            .start(
                inbox,
                (message, transaction) -> {
                  SqlConduct.execute(transaction, "ROLLBACK"); // As a deadlock does.
                  sql(RECORD.formatted(message.id()));
                  insert(message, transaction);
                });

    rig.publish("a");

    eventually(() -> assertThat(consumer.stats().duplicates()).isOne());
    assertThat(effects()).isEmpty();
  }

  /** InnoDB makes them deadlock on the gap that the record leaves. */
  @Test
  void ofThoseWhoWaitForARecordThatIsRolledBackOneApplies() throws SQLException {
    QueueConsumer consumer =
        rig.consumer(QueueType.CLASSIC).concurrency(3).retry(NEVER).start(inbox, this::insert);
    eventually(() -> assertThat(consumer.isReady()).isTrue());
    try (Connection holder = inbox.dataSource().getConnection()) {
      holder.setAutoCommit(false);
      SqlConduct.execute(holder, RECORD.formatted("a"));
      rig.publish("a", "a", "a");
      eventually(
          () ->
              assertThat(
                      sql(
                          "SELECT id FROM information_schema.processlist WHERE db = database() AND info LIKE 'INSERT%'"))
                  .hasSize(3));
      holder.rollback();
    }

    eventually(() -> assertThat(consumer.stats().duplicates()).isEqualTo(2));
    assertThat(effects()).containsExactly("a");
  }
}
