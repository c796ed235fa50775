package dev.harrier.consumer.internal.outbox;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Lends the outbox a connection for one piece of work, and gives it back as it was. Nothing
 * outlasts a transaction, so a pooler in transaction mode changes nothing. Thread-safe.
 */
final class Database {
  /** Lets the server's statement timeout fire first, which keeps the connection usable. */
  private static final Duration NETWORK_MARGIN = Duration.ofSeconds(1);

  /** What a round may take beyond the wait for its last confirm. */
  private static final Duration ROUND_MARGIN = Round.LONGEST_START.plusMillis(1500);

  private final DataSource source;
  private final String name;
  private final Duration timeout;
  private volatile @Nullable Dialect dialect;

  /** Work on the table. */
  interface Work<T> {
    T on(OutboxTable table) throws SQLException;
  }

  private interface Use<T> {
    T of(Connection connection) throws SQLException;
  }

  /** Undoes a step. As a resource, its own failure never hides the failure that came first. */
  private interface Undo extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }

  Database(DataSource source, String name, Duration timeout) {
    this.source = source;
    this.name = name;
    this.timeout = timeout;
  }

  /** The table on a caller's connection, once it is known to exist. */
  OutboxTable tableOn(Connection connection) throws SQLException {
    return new OutboxTable(connection, dialect(), name);
  }

  /** Looks first, so that a user with no right to create tables can use those made for it. */
  Dialect createTablesIfMissing() throws SQLException {
    Dialect found = borrow(Database::createIfMissing);
    dialect = found;
    return found;
  }

  /** Runs queries with no transaction of their own, which would cost round trips. */
  <T> T read(Work<T> work) throws SQLException {
    Dialect known = dialect();
    return borrow(connection -> work.on(new OutboxTable(connection, known, name)));
  }

  /** Runs work in a transaction, and commits it. */
  @SuppressWarnings("try") // The resources are only there to be closed.
  <T> T write(Work<T> work) throws SQLException {
    Dialect known = dialect();
    return borrow(
        connection -> {
          connection.setAutoCommit(false);
          execute(connection, known.begin(timeout, timeout.plus(ROUND_MARGIN)));
          // The limits must outlast the transaction, or a commit lost on its way keeps the lock.
          try (Undo limits = () -> execute(connection, known.restoreSession());
              Undo uncommitted = connection::rollback) {
            T result = work.on(new OutboxTable(connection, known, name));
            connection.commit();
            return result;
          }
        });
  }

  private Dialect dialect() throws SQLException {
    Dialect known = dialect;
    return known != null ? known : createTablesIfMissing();
  }

  private static Dialect createIfMissing(Connection connection) throws SQLException {
    Dialect found = Dialect.of(connection);
    try (Statement statement = connection.createStatement();
        ResultSet count = statement.executeQuery(found.countTables())) {
      if (count.next() && count.getInt(1) < 2) {
        connection.setAutoCommit(false);
        execute(connection, found.createTables());
        connection.commit();
      }
    }
    return found;
  }

  @SuppressWarnings("try") // The resource is only there to be closed.
  private <T> T borrow(Use<T> use) throws SQLException {
    try (Connection connection = source.getConnection()) {
      int formerTimeout = connection.getNetworkTimeout();
      boolean formerAutoCommit = connection.getAutoCommit();
      connection.setNetworkTimeout(Runnable::run, Dialect.millis(timeout.plus(NETWORK_MARGIN)));
      try (Undo settings = () -> restore(connection, formerAutoCommit, formerTimeout)) {
        return use.of(connection);
      }
    }
  }

  private static void restore(Connection connection, boolean autoCommit, int networkTimeout)
      throws SQLException {
    if (!connection.getAutoCommit()) {
      connection.rollback();
      connection.setAutoCommit(autoCommit);
    }
    connection.setNetworkTimeout(Runnable::run, networkTimeout);
  }

  private static void execute(Connection connection, List<String> statements) throws SQLException {
    for (String sql : statements) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }
  }
}
