package dev.harrier.consumer.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** The SQL of the inbox, for PostgreSQL. The table is a stored format, versioned by its name. */
final class InboxTable {
  static final int PURGE_BATCH = 5000;

  private static final String CREATE =
      """
      SELECT pg_advisory_xact_lock(hashtext('harrier_inbox_v1'));
      CREATE TABLE IF NOT EXISTS harrier_inbox_v1 (
        consumer_group text NOT NULL,
        message_id bytea NOT NULL,
        expires_at timestamptz NOT NULL,
        PRIMARY KEY (consumer_group, message_id));
      CREATE INDEX IF NOT EXISTS harrier_inbox_v1_expiry ON harrier_inbox_v1 (expires_at)
      """;

  // The idle limit frees the locks of a consumer that froze, or vanished, inside its transaction.
  private static final String LIMITS =
      "SELECT set_config('statement_timeout', ?, true),"
          + " set_config('idle_in_transaction_session_timeout', ?, true);";

  private static final String INSERT =
      "INSERT INTO harrier_inbox_v1 VALUES (?, ?, now() + ? * interval '1 millisecond')"
          + " ON CONFLICT DO NOTHING";

  private static final String PURGE =
      """
      DELETE FROM harrier_inbox_v1 WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM harrier_inbox_v1 WHERE expires_at < now() LIMIT ? FOR UPDATE SKIP LOCKED))
      """;

  private final Scope scope;
  private final Duration timeout;

  InboxTable(Scope scope, Duration timeout) {
    this.scope = scope;
    this.timeout = timeout;
  }

  /** Looks first, so that a user with no right to create tables can use one made for it. */
  void createIfMissing(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    if (!product.equals("PostgreSQL")) {
      throw new SQLException("the JDBC inbox needs PostgreSQL, and this is " + product);
    }
    try (Statement statement = connection.createStatement()) {
      if (!statement
          .executeQuery("SELECT WHERE to_regclass('harrier_inbox_v1') IS NOT NULL")
          .next()) {
        statement.execute(CREATE);
      }
    }
    connection.commit();
  }

  /** Returns false for a duplicate, after waiting for any transaction that has the same id. */
  boolean insert(Connection connection, String id) throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement(LIMITS + INSERT)) {
      insert.setString(1, millis(timeout));
      insert.setString(2, millis(scope.handlerTimeout().plusSeconds(1)));
      insert.setString(3, scope.group());
      insert.setBytes(4, id.getBytes(UTF_8));
      insert.setLong(5, scope.retention().toMillis());
      insert.execute();
      insert.getMoreResults();
      return insert.getUpdateCount() == 1;
    }
  }

  /**
   * After an error that the handler swallowed, a bare commit would roll back and report success.
   * The query fails instead, and shares the commit's round trip.
   */
  void commit(Connection connection) throws SQLException {
    try (PreparedStatement commit = connection.prepareStatement("SELECT 1; COMMIT")) {
      commit.execute();
    }
  }

  boolean contains(Connection connection, String id) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT FROM harrier_inbox_v1 WHERE consumer_group = ? AND message_id = ?")) {
      query.setString(1, scope.group());
      query.setBytes(2, id.getBytes(UTF_8));
      return query.executeQuery().next();
    }
  }

  int purge(Connection connection) throws SQLException {
    try (PreparedStatement purge = connection.prepareStatement(PURGE)) {
      purge.setInt(1, PURGE_BATCH);
      int purged = purge.executeUpdate();
      connection.commit();
      return purged;
    }
  }

  private static String millis(Duration time) {
    return Long.toString(Math.min(Integer.MAX_VALUE, time.toMillis()));
  }
}
