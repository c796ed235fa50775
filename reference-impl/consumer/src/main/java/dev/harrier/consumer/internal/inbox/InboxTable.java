package dev.harrier.consumer.internal.inbox;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** The SQL of the inbox, in one dialect. The table is a stored format, versioned by its name. */
sealed interface InboxTable permits PostgresTable, MysqlTable {
  int PURGE_BATCH = 5000;

  /** Finds the database's dialect, and creates the table if it is missing. */
  static InboxTable open(Connection connection, InboxScope scope, Duration timeout)
      throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    InboxTable table =
        switch (product) {
          case "PostgreSQL" -> new PostgresTable(scope, timeout);
          case "MySQL", "MariaDB" -> new MysqlTable(scope, timeout);
          default ->
              throw new SQLException(
                  "the JDBC inbox needs PostgreSQL, MySQL or MariaDB, and this is " + product);
        };
    table.createIfMissing(connection);
    return table;
  }

  /** The failure of {@link #requireIntact}. Its SQLSTATE is that of a conflict. */
  static SQLException rolledBack() {
    return new SQLException(
        "the transaction was rolled back under the handler, as by a deadlock that it swallowed",
        "40000");
  }

  /** Looks first, so that a user with no right to create tables can use one made for it. */
  void createIfMissing(Connection connection) throws SQLException;

  /** Sets those of the server's timeouts that cannot be set for one transaction alone. */
  default void limitSession(Connection connection) throws SQLException {}

  /** Undoes {@link #limitSession}. */
  default void restoreSession(Connection connection) throws SQLException {}

  /**
   * Returns false for a duplicate, after waiting for any transaction that has the same id. It must
   * be the transaction's first write.
   */
  boolean insert(Connection connection, String id) throws SQLException;

  /** Throws unless a commit now would keep the record that this transaction inserted. */
  void requireIntact(Connection connection, String id) throws SQLException;

  /** Commits the record with the handler's work, or throws. */
  void commit(Connection connection, String id) throws SQLException;

  boolean contains(Connection connection, String id) throws SQLException;

  /** Deletes up to {@link #PURGE_BATCH} expired records, commits, and says how many. */
  int purge(Connection connection) throws SQLException;
}
