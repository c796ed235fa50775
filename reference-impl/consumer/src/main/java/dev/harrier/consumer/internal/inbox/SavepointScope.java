package dev.harrier.consumer.internal.inbox;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One handler's use of a shared transaction. Nothing of the handler's reaches the database before
 * its savepoint, so all of it can be undone alone. Thread-safe.
 */
final class SavepointScope {
  private static final Logger LOG = LoggerFactory.getLogger(SavepointScope.class);

  final int index;
  final Savepoint savepoint;
  final long startedNanos;

  private final Connection connection;

  /** Held while the savepoint is on its way, so that no other statement overtakes it. */
  private final Object marking = new Object();

  private final List<Statement> statements = new ArrayList<>(2);
  private boolean marked;
  private boolean revoked;
  private volatile boolean rollbackOnly;

  SavepointScope(Connection connection, int index, Savepoint savepoint, long startedNanos) {
    this.startedNanos = startedNanos;
    this.connection = connection;
    this.index = index;
    this.savepoint = savepoint;
  }

  /** Makes a handler's call on the connection. */
  @Nullable Object call(Method method, Object[] arguments) throws Throwable {
    if (HandlerConnection.alters(method)) {
      rollbackOnly = true;
      throw new SQLException(method.getName() + " needs a transaction that is not shared");
    }
    if (method.getName().equals("prepareStatement")
        && arguments.length == 1
        && !isMarked()
        && arguments[0] instanceof String sql
        && FirstStatement.suits(sql)) {
      return FirstStatement.of(this, prepare(sql), prepare(savepoint.replace + sql));
    }
    mark();
    Object result = HandlerConnection.forward(connection, method, arguments);
    return result instanceof Statement statement ? track(statement) : result;
  }

  /** Makes the savepoint in a round trip of its own, unless it is made. */
  void mark() throws SQLException {
    synchronized (marking) {
      if (!isMarked()) {
        try (PreparedStatement alone = prepare(savepoint.replace)) {
          markWith(alone);
        }
      }
    }
  }

  /** Executes a statement that begins with the savepoint, or returns false if that is made. */
  boolean markWith(PreparedStatement statement) throws SQLException {
    synchronized (marking) {
      synchronized (this) {
        requireCurrent();
        if (marked) {
          return false;
        }
        marked = true;
      }
      try {
        statement.execute();
        return true;
      } catch (Throwable failure) {
        rollbackOnly = true;
        throw failure;
      }
    }
  }

  /** Whether the handler may have reached the database. */
  synchronized boolean isMarked() {
    return marked;
  }

  /** Whether its work must not be kept, even if the handler has swallowed the reason. */
  boolean isRollbackOnly() {
    return rollbackOnly;
  }

  /** Ends the handler's running statement, and refuses it any more. */
  void revoke() {
    List<Statement> open;
    synchronized (this) {
      revoked = true;
      open = List.copyOf(statements);
    }
    for (Statement statement : open) {
      try (statement) {
        statement.cancel();
      } catch (SQLException | RuntimeException e) {
        LOG.debug("Cancelling a statement failed", e);
      }
    }
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    return track(connection.prepareStatement(sql));
  }

  private synchronized <S extends Statement> S track(S statement) throws SQLException {
    if (revoked) {
      statement.close();
    }
    requireCurrent();
    statements.add(statement);
    return statement;
  }

  private void requireCurrent() throws SQLException {
    if (revoked) {
      throw new SQLException("this handler was too slow to share a transaction; it will run again");
    }
  }
}
