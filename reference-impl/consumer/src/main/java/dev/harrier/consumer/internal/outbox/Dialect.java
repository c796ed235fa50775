package dev.harrier.consumer.internal.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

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
      return Stream.concat(
              Stream.of(
                  "SET LOCAL idle_in_transaction_session_timeout = '10s'",
                  "SELECT pg_advisory_xact_lock(hashtext('harrier_outbox_v1'))"),
              statementsOf("postgresql.sql"))
          .toList();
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
    String delete(String ids) {
      return "DELETE FROM harrier_outbox_v1 WHERE id IN (" + ids + ")";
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
      return statementsOf("mysql.sql").toList();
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

    /** Given a plain list of most of the table's ids, MariaDB scans it whatever the hint. */
    @Override
    String delete(String ids) {
      return """
          DELETE o FROM JSON_TABLE('[%s]', '$[*]' COLUMNS (id bigint PATH '$')) AS ids
            STRAIGHT_JOIN harrier_outbox_v1 o FORCE INDEX (PRIMARY) ON o.id = ids.id
          """
          .formatted(ids);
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

  /** Deletes the rows with these ids, which commas separate. */
  abstract String delete(String ids);

  abstract String addLockRow(String outbox);

  private static Stream<String> statementsOf(String resource) {
    try (InputStream script = requireNonNull(Dialect.class.getResourceAsStream(resource))) {
      return Stream.of(new String(script.readAllBytes(), UTF_8).strip().split(";"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static int millis(Duration time) {
    return (int) Math.min(Integer.MAX_VALUE, time.toMillis());
  }

  private static long seconds(Duration time) {
    return (millis(time) + 999L) / 1000;
  }
}
