package dev.harrier.consumer.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The SQL of the inbox for PostgreSQL, with the statements that only it can send together. */
final class PostgresTable implements InboxTable {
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

  private static final String STATEMENT_LIMIT = "SET LOCAL statement_timeout = %s;";

  // This frees the locks of a consumer that froze, or vanished, inside its transaction.
  private static final String IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = %s;";

  private static final int LIMITS = 2;
  private static final int RESULTS_OF_COMMIT_AND_BEGIN = 3;

  private static final String INSERT =
      "INSERT INTO harrier_inbox_v1 VALUES (?, ?, now() + ? * interval '1 millisecond')"
          + " ON CONFLICT DO NOTHING";

  // Sorting the ids keeps two batches with the same ids from deadlocking. The short wait keeps a
  // slow handler elsewhere, which holds one of the ids, from holding up all the others.
  private static final String INSERT_ALL =
      """
      SELECT set_config('harrier.lock_timeout', current_setting('lock_timeout'), true);
      SELECT set_config('lock_timeout', ?, true);
      INSERT INTO harrier_inbox_v1
        SELECT ?, id, now() + ? * interval '1 millisecond' FROM unnest(?) AS id ORDER BY id
        ON CONFLICT DO NOTHING RETURNING message_id;
      SELECT set_config('lock_timeout', current_setting('harrier.lock_timeout'), true);
      """;

  private static final int RESULTS_BEFORE_INSERTED = LIMITS + 2;

  // A commit runs the query of a held cursor, and this one fails. So a handler that gets round its
  // connection proxy cannot commit the records of messages that have not been handled yet.
  private static final String FORBID_COMMIT =
      "DECLARE harrier_guard CURSOR WITH HOLD FOR SELECT current_setting('harrier.a_handler_must_not_commit');";

  private static final String ALLOW_AND_COMMIT = "CLOSE harrier_guard; COMMIT";

  // Divides by zero unless every record goes, as when a handler's search_path or role hides them.
  // One that stayed would have its message taken for a duplicate.
  private static final String DELETE_ALL =
      """
      WITH gone AS (
        DELETE FROM harrier_inbox_v1 WHERE consumer_group = ? AND message_id = ANY (?) RETURNING 1)
      SELECT 1 / (count(*) = ?)::int FROM gone;
      """;

  private static final String PURGE =
      """
      DELETE FROM harrier_inbox_v1 WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM harrier_inbox_v1 WHERE expires_at < now() LIMIT ? FOR UPDATE SKIP LOCKED))
      """;

  private final InboxScope scope;
  private final String insertOne;
  private final String insertMany;
  private final String commitOne;
  private final String commitAndInsertOne;

  PostgresTable(InboxScope scope, Duration timeout) {
    this.scope = scope;
    String statementLimit = STATEMENT_LIMIT.formatted(millis(timeout));
    String idleLimit = IDLE_LIMIT.formatted(millis(scope.handlerTimeout().plusSeconds(1)));
    String limits = statementLimit + idleLimit;
    insertOne = limits + INSERT;
    insertMany = limits + INSERT_ALL + FORBID_COMMIT;
    commitOne = statementLimit + "COMMIT";
    commitAndInsertOne =
        String.join(
            "",
            commitOne,
            ";BEGIN;",
            STATEMENT_LIMIT.formatted(millis(SharedTransaction.PATIENCE)),
            idleLimit,
            INSERT,
            ";",
            statementLimit);
  }

  @Override
  public void createIfMissing(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (!statement
          .executeQuery("SELECT WHERE to_regclass('harrier_inbox_v1') IS NOT NULL")
          .next()) {
        statement.execute(CREATE);
      }
    }
    connection.commit();
  }

  @Override
  public boolean insert(Connection connection, String id) throws SQLException {
    return insert(connection, insertOne, LIMITS, id);
  }

  /**
   * As {@link #commit} and then {@link #insert}, in one round trip. The insert has a short timeout,
   * because the commit's result arrives only after it. After a failure, the commit may have
   * happened.
   */
  boolean commitAndInsert(Connection connection, String id) throws SQLException {
    return insert(connection, commitAndInsertOne, RESULTS_OF_COMMIT_AND_BEGIN + LIMITS, id);
  }

  private boolean insert(Connection connection, String sql, int resultsBefore, String id)
      throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      insert.setString(1, scope.group());
      insert.setBytes(2, id.getBytes(UTF_8));
      insert.setLong(3, scope.retention().toMillis());
      insert.execute();
      skip(insert, resultsBefore);
      return insert.getUpdateCount() == 1;
    }
  }

  /**
   * After an error that the handler swallowed, a bare commit would roll back and report success.
   * The statement before it fails instead, and shares the commit's round trip.
   */
  @Override
  public void commit(Connection connection, String id) throws SQLException {
    try (PreparedStatement commit = connection.prepareStatement(commitOne)) {
      commit.execute();
    }
  }

  /** After an error that the handler swallowed, the query itself fails. */
  @Override
  public void requireIntact(Connection connection, String id) throws SQLException {
    if (!contains(connection, id)) {
      throw InboxTable.rolledBack();
    }
  }

  /** Inserts the records, makes the first savepoint, and returns the ids that were new. */
  List<String> insertAll(Connection connection, List<String> ids, Savepoint first)
      throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement(insertMany + first.create)) {
      insert.setString(1, millis(SharedTransaction.PATIENCE));
      insert.setString(2, scope.group());
      insert.setLong(3, scope.retention().toMillis());
      insert.setArray(4, array(connection, ids));
      insert.execute();
      skip(insert, RESULTS_BEFORE_INSERTED);
      List<String> inserted = new ArrayList<>();
      for (ResultSet rows = insert.getResultSet(); rows.next(); ) {
        inserted.add(new String(rows.getBytes(1), UTF_8));
      }
      if (!Set.copyOf(ids).containsAll(inserted)) {
        // Such an id would be taken for a duplicate.
        throw new SQLException("an id changed on its way through UTF-8");
      }
      return inserted;
    }
  }

  /**
   * Commits without these records, in one round trip, which no other statement can come between.
   *
   * @param check goes first, and fails unless the transaction is as it should be
   */
  void commitWithout(Connection connection, String check, Collection<String> ids)
      throws SQLException {
    try (PreparedStatement commit =
        connection.prepareStatement(check + (ids.isEmpty() ? "" : DELETE_ALL) + ALLOW_AND_COMMIT)) {
      if (!ids.isEmpty()) {
        commit.setString(1, scope.group());
        commit.setArray(2, array(connection, ids));
        commit.setInt(3, ids.size());
      }
      commit.execute();
    }
  }

  private static Array array(Connection connection, Collection<String> ids) throws SQLException {
    return connection.createArrayOf(
        "bytea", ids.stream().map(id -> id.getBytes(UTF_8)).toArray(byte[][]::new));
  }

  private static void skip(Statement statement, int results) throws SQLException {
    for (int i = 0; i < results; i++) {
      statement.getMoreResults();
    }
  }

  @Override
  public boolean contains(Connection connection, String id) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "SELECT FROM harrier_inbox_v1 WHERE consumer_group = ? AND message_id = ?")) {
      query.setString(1, scope.group());
      query.setBytes(2, id.getBytes(UTF_8));
      return query.executeQuery().next();
    }
  }

  @Override
  public int purge(Connection connection) throws SQLException {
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
