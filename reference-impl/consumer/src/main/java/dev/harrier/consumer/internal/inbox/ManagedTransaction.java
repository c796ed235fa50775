package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One attempt at a message, in a transaction that a framework begins and ends. One thread's. */
final class ManagedTransaction implements Transactions.Callbacks {
  private static final Logger LOG = LoggerFactory.getLogger(ManagedTransaction.class);

  private final InboxTable table;
  private final Message message;
  private final Duration timeout;
  private @Nullable ConnectionLimits limits;
  private boolean ended;
  private boolean checked;
  private boolean connectionBroke;

  ManagedTransaction(InboxTable table, Message message, Duration timeout) {
    this.table = table;
    this.message = message;
    this.timeout = timeout;
  }

  /** Returns once it has committed, or throws as {@link InboxStore#process} does. */
  Outcome run(Transactions transactions, JdbcHandler handler, InboxStore.HandlerTimer timer)
      throws Exception {
    Transactions.Transaction transaction;
    try {
      transaction = transactions.begin(this);
    } catch (Exception e) {
      throw Database.unavailable(e);
    }
    try {
      if (!Database.inboxSql(() -> insertRecord(transaction.connection()))) {
        return Outcome.Plain.DUPLICATE;
      }
      try {
        return timer.time(() -> handleAndCommit(transaction, handler));
      } catch (Exception e) {
        rollBackIfOpen(transaction); // Only its end shows whether the connection broke.
        throw Database.classify(e, connectionBroke);
      }
    } finally {
      rollBackIfOpen(transaction);
    }
  }

  private boolean insertRecord(Connection connection) throws SQLException {
    limits = new ConnectionLimits(connection, timeout);
    return limits.insertRecord(table, message.id());
  }

  private Outcome handleAndCommit(Transactions.Transaction transaction, JdbcHandler handler)
      throws Exception {
    new HandlerConnection(transaction.connection(), null).lendTo(handler, message);
    ended = true;
    transaction.commit();
    if (!checked) {
      throw new IllegalStateException("the transaction ended without calling beforeCommit");
    }
    return Outcome.Plain.APPLIED;
  }

  private void rollBackIfOpen(Transactions.Transaction transaction) {
    if (!ended) {
      ended = true;
      try {
        transaction.rollback();
      } catch (Exception e) {
        LOG.debug("Rolling back failed", e);
        connectionBroke = true;
      }
    }
  }

  @Override
  public void beforeCommit(Connection connection) throws SQLException {
    table.requireIntact(connection, message.id());
    checked = true;
  }

  @Override
  public void afterCompletion(Connection connection) {
    try {
      connectionBroke = connection.isClosed();
      if (limits != null && !connectionBroke) {
        limits.restore();
      }
    } catch (SQLException e) {
      LOG.debug("Restoring a connection's timeouts failed", e);
      connectionBroke = true;
    }
  }
}
