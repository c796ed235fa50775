package dev.harrier.consumer.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Set;

/** The SQL of the inbox for MySQL and MariaDB. */
final class MysqlTable implements InboxTable {
  // The key is binary, as a text collation takes "a", "A" and "a " for one id. An id of 600
  // characters has up to 1,800 bytes.
  private static final String CREATE =
      """
      CREATE TABLE IF NOT EXISTS harrier_inbox_v1 (
        consumer_group varbinary(255) NOT NULL,
        message_id varbinary(1800) NOT NULL,
        expires_at datetime(6) NOT NULL,
        connection_id bigint unsigned NOT NULL,
        PRIMARY KEY (consumer_group, message_id),
        INDEX harrier_inbox_v1_expiry (expires_at)) ENGINE = InnoDB ROW_FORMAT = DYNAMIC
      """;

  /** Gives no row if the table is missing, and else whether it can tell all ids apart. */
  private static final String INSPECT =
      """
      SELECT engine = 'InnoDB' AND 2 = (
        SELECT count(*) FROM information_schema.columns
        WHERE table_schema = database() AND table_name = 'harrier_inbox_v1'
          AND data_type = 'varbinary' AND column_key = 'PRI'
          AND (column_name = 'consumer_group' AND character_octet_length >= 255
            OR column_name = 'message_id' AND character_octet_length >= 1800))
      FROM information_schema.tables
      WHERE table_schema = database() AND table_name = 'harrier_inbox_v1'
      """;

  // wait_timeout frees the locks of a consumer that froze, or vanished, inside its transaction.
  private static final String LIMIT_SESSION =
      """
      SET @harrier_wait = @@session.wait_timeout,
        @harrier_lock_wait = @@session.innodb_lock_wait_timeout,
        SESSION wait_timeout = %s, SESSION innodb_lock_wait_timeout = %s
      """;

  private static final String RESTORE_SESSION =
      "SET SESSION wait_timeout = @harrier_wait, SESSION innodb_lock_wait_timeout = @harrier_lock_wait";

  // INSERT IGNORE would report a row that was refused for any reason as a duplicate.
  private static final String INSERT =
      """
      INSERT INTO harrier_inbox_v1 (consumer_group, message_id, expires_at, connection_id)
      VALUES (?, ?, utc_timestamp(6) + INTERVAL ? MICROSECOND, connection_id())
      """;

  private static final String KEY = " WHERE consumer_group = ? AND message_id = ?";
  private static final String FIND = "SELECT 1 FROM harrier_inbox_v1" + KEY;
  private static final String FIND_OWN = FIND + " AND connection_id = connection_id()";
  private static final String DELETE = "DELETE FROM harrier_inbox_v1" + KEY;

  private static final String LOCK_EXPIRED =
      "SELECT consumer_group, message_id FROM harrier_inbox_v1 WHERE expires_at < utc_timestamp(6)"
          + " ORDER BY expires_at LIMIT "
          + PURGE_BATCH
          + " FOR UPDATE SKIP LOCKED";

  private static final int DUPLICATE_KEY = 1062;

  /** A deadlock, and MariaDB's conflict with a snapshot. Each rolls the transaction back. */
  private static final Set<Integer> CONFLICTS = Set.of(1213, 1020);

  private static final int INSERT_TRIES = 5;
  private static final long LONGEST_TIMEOUT_SECONDS = Duration.ofDays(24).toSeconds();

  private final InboxScope scope;
  private final String limitSession;

  MysqlTable(InboxScope scope, Duration timeout) {
    this.scope = scope;
    limitSession =
        LIMIT_SESSION.formatted(seconds(scope.handlerTimeout().plusSeconds(1)), seconds(timeout));
  }

  @Override
  public void createIfMissing(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      ResultSet table = statement.executeQuery(INSPECT);
      if (!table.next()) {
        statement.execute(CREATE);
      } else if (!table.getBoolean(1)) {
        throw new SQLException(
            "harrier_inbox_v1 could lose or confuse records: it must be an InnoDB table whose"
                + " primary key is consumer_group varbinary(255), message_id varbinary(1800)");
      }
    }
    connection.commit();
  }

  @Override
  public void limitSession(Connection connection) throws SQLException {
    execute(connection, limitSession);
  }

  @Override
  public void restoreSession(Connection connection) throws SQLException {
    execute(connection, RESTORE_SESSION);
  }

  /**
   * Two transactions that wait for one id deadlock when its holder rolls back. The loser has
   * written nothing else, so it can simply insert again.
   */
  @Override
  public boolean insert(Connection connection, String id) throws SQLException {
    for (int tries = 1; ; tries++) {
      try (PreparedStatement insert = connection.prepareStatement(INSERT)) {
        setKey(insert, id);
        insert.setLong(3, scope.retention().toMillis() * 1000);
        insert.executeUpdate();
        return true;
      } catch (SQLException e) {
        if (e.getErrorCode() == DUPLICATE_KEY) {
          return false;
        }
        if (!CONFLICTS.contains(e.getErrorCode()) || tries == INSERT_TRIES) {
          throw e;
        }
      }
    }
  }

  /**
   * Most errors undo only their statement, but a deadlock undoes the whole transaction, and the
   * next statement silently begins another. By then a different connection may have committed a
   * record for this id, so it is not enough that one exists.
   */
  @Override
  public void requireIntact(Connection connection, String id) throws SQLException {
    if (!finds(connection, FIND_OWN, id)) {
      throw InboxTable.rolledBack();
    }
  }

  @Override
  public void commit(Connection connection, String id) throws SQLException {
    requireIntact(connection, id);
    connection.commit();
  }

  @Override
  public boolean contains(Connection connection, String id) throws SQLException {
    return finds(connection, FIND, id);
  }

  /** At the default isolation level it would lock gaps, and hold up the inserts of new records. */
  @Override
  public int purge(Connection connection) throws SQLException {
    int purged = 0;
    try (Statement statement = connection.createStatement();
        PreparedStatement delete = connection.prepareStatement(DELETE)) {
      statement.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
      for (ResultSet expired = statement.executeQuery(LOCK_EXPIRED); expired.next(); purged++) {
        delete.setBytes(1, expired.getBytes(1));
        delete.setBytes(2, expired.getBytes(2));
        delete.addBatch();
      }
      delete.executeBatch();
    }
    connection.commit();
    return purged;
  }

  private boolean finds(Connection connection, String sql, String id) throws SQLException {
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      setKey(query, id);
      return query.executeQuery().next();
    }
  }

  private void setKey(PreparedStatement statement, String id) throws SQLException {
    statement.setBytes(1, scope.group().getBytes(UTF_8));
    statement.setBytes(2, id.getBytes(UTF_8));
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Rounds up, as the server counts whole seconds. */
  private static long seconds(Duration time) {
    return Math.min(LONGEST_TIMEOUT_SECONDS, time.plusMillis(999).toSeconds());
  }
}
