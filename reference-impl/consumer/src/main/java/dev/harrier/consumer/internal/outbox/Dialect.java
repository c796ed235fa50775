package dev.harrier.consumer.internal.outbox;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** The outbox's SQL that differs by database. The tables are a stored format, versioned by name. */
enum Dialect {
  POSTGRESQL {
    @Override
    String countTables() {
      return "SELECT count(to_regclass(name))"
          + " FROM unnest(ARRAY['harrier_outbox_v1', 'harrier_outbox_v1_lock']) AS name";
    }

    @Override
    List<String> createTables() {
      return List.of(
          "SELECT pg_advisory_xact_lock(hashtext('harrier_outbox_v1'))",
          """
          CREATE TABLE IF NOT EXISTS harrier_outbox_v1 (
            id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            outbox text NOT NULL,
            message_id text NOT NULL,
            order_key bytea,
            exchange text NOT NULL,
            routing_key text NOT NULL,
            properties bytea NOT NULL,
            body bytea NOT NULL,
            bytes bigint NOT NULL,
            written_at bigint NOT NULL,
            retry_at bigint NOT NULL DEFAULT 0,
            blocked_key bytea,
            failures integer NOT NULL DEFAULT 0,
            problem text)
          """,
          "CREATE INDEX IF NOT EXISTS harrier_outbox_v1_due"
              + " ON harrier_outbox_v1 (outbox, retry_at, id)",
          "CREATE INDEX IF NOT EXISTS harrier_outbox_v1_blocked"
              + " ON harrier_outbox_v1 (blocked_key) WHERE blocked_key IS NOT NULL",
          "CREATE TABLE IF NOT EXISTS harrier_outbox_v1_lock (outbox text PRIMARY KEY)");
    }

    @Override
    String nowMillis() {
      return "(extract(epoch FROM statement_timestamp()) * 1000)::bigint";
    }

    @Override
    List<String> begin(Duration statementLimit, Duration idleLimit) {
      return List.of(
          """
          SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
          SET LOCAL statement_timeout = %s;
          SET LOCAL idle_in_transaction_session_timeout = %s;
          SET LOCAL enable_seqscan = off;
          SET LOCAL enable_bitmapscan = off;
          SET LOCAL enable_sort = off;
          SET LOCAL jit = off
          """
              .formatted(millis(statementLimit), millis(idleLimit)));
    }

    @Override
    List<String> restoreSession() {
      return List.of();
    }

    @Override
    String through(String index) {
      return "";
    }

    @Override
    String deleteById() {
      return "DELETE FROM harrier_outbox_v1";
    }

    @Override
    String addLockRow(String outbox) {
      return "INSERT INTO harrier_outbox_v1_lock VALUES ('" + outbox + "') ON CONFLICT DO NOTHING";
    }
  },

  /** Also MariaDB. */
  MYSQL {
    @Override
    String countTables() {
      return "SELECT count(*) FROM information_schema.tables WHERE table_schema = DATABASE()"
          + " AND table_name IN ('harrier_outbox_v1', 'harrier_outbox_v1_lock')";
    }

    @Override
    List<String> createTables() {
      return List.of(
          """
          CREATE TABLE IF NOT EXISTS harrier_outbox_v1 (
            id bigint AUTO_INCREMENT PRIMARY KEY,
            outbox varchar(40) NOT NULL,
            message_id varchar(255) NOT NULL,
            order_key varbinary(296),
            exchange varchar(255) NOT NULL,
            routing_key varchar(255) NOT NULL,
            properties longblob NOT NULL,
            body longblob NOT NULL,
            bytes bigint NOT NULL,
            written_at bigint NOT NULL,
            retry_at bigint NOT NULL DEFAULT 0,
            blocked_key varbinary(296),
            failures integer NOT NULL DEFAULT 0,
            problem text,
            INDEX harrier_outbox_v1_due (outbox, retry_at, id),
            INDEX harrier_outbox_v1_blocked (blocked_key))
            ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin
          """,
          """
          CREATE TABLE IF NOT EXISTS harrier_outbox_v1_lock (outbox varchar(40) PRIMARY KEY)
            ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin
          """);
    }

    @Override
    String nowMillis() {
      return "(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000)";
    }

    @Override
    List<String> begin(Duration statementLimit, Duration idleLimit) {
      return List.of(
          """
          SET @harrier_idle = @@SESSION.wait_timeout,
            @harrier_lock = @@SESSION.innodb_lock_wait_timeout,
            SESSION wait_timeout = %s, SESSION innodb_lock_wait_timeout = %s
          """
              .formatted(seconds(idleLimit), seconds(statementLimit)),
          "SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
    }

    @Override
    List<String> restoreSession() {
      return List.of(
          "SET SESSION wait_timeout = @harrier_idle,"
              + " SESSION innodb_lock_wait_timeout = @harrier_lock");
    }

    @Override
    String through(String index) {
      return " FORCE INDEX (" + index + ")";
    }

    @Override
    String deleteById() {
      return "DELETE o FROM harrier_outbox_v1 o" + through("PRIMARY");
    }

    @Override
    String addLockRow(String outbox) {
      return "INSERT IGNORE INTO harrier_outbox_v1_lock VALUES ('" + outbox + "')";
    }
  };

  static Dialect of(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    return switch (product) {
      case "PostgreSQL" -> POSTGRESQL;
      case "MySQL", "MariaDB" -> MYSQL;
      default ->
          throw new IllegalArgumentException(
              "the outbox needs PostgreSQL, MySQL or MariaDB, and this is " + product);
    };
  }

  /** Counts those of the two tables that exist. */
  abstract String countTables();

  abstract List<String> createTables();

  /** The database's clock in milliseconds since 1970, so that relays' clocks need not agree. */
  abstract String nowMillis();

  /**
   * Begins a relay's transaction. The idle limit frees the lock of a relay that froze or vanished.
   * The table swings between empty and large, so no query plan may rest on its statistics.
   */
  abstract List<String> begin(Duration statementLimit, Duration idleLimit);

  /** Undoes what {@link #begin} set for longer than the transaction. */
  abstract List<String> restoreSession();

  /**
   * Follows a table's name to pick its index. Besides being slow, a write that scanned the table
   * would wait in InnoDB for every row that a sender has not committed yet.
   */
  abstract String through(String index);

  /** A delete up to its {@code WHERE}. */
  abstract String deleteById();

  abstract String addLockRow(String outbox);

  static int millis(Duration time) {
    return (int) Math.min(Integer.MAX_VALUE, time.toMillis());
  }

  private static long seconds(Duration time) {
    return (millis(time) + 999L) / 1000;
  }
}
