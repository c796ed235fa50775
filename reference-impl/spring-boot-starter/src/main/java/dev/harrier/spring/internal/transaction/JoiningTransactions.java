package dev.harrier.spring.internal.transaction;

import dev.harrier.consumer.JdbcHandler;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** Shows Spring a transaction that several messages share, as one that is already under way. */
final class JoiningTransactions implements Transactions.Joining {
  private static final Logger LOG = LoggerFactory.getLogger(JoiningTransactions.class);

  private final SpringTransactions alone;
  private final AtomicBoolean canJoin = new AtomicBoolean(true);

  JoiningTransactions(SpringTransactions alone) {
    Assert.state(
        alone.manager() instanceof DataSourceTransactionManager,
        "groupCommit needs the JDBC transaction manager, since JPA's cannot share a transaction");
    Assert.state(
        alone.definition().getIsolationLevel() == TransactionDefinition.ISOLATION_DEFAULT
            && alone.definition().getTimeout() == TransactionDefinition.TIMEOUT_DEFAULT,
        "with groupCommit, its @Transactional must leave out isolation and timeout");
    this.alone = alone;
  }

  @Override
  public Transaction begin(Callbacks callbacks) throws SQLException {
    return alone.begin(callbacks);
  }

  @Override
  public boolean canJoin() {
    return canJoin.get();
  }

  @Override
  public void join(Connection connection, JdbcHandler handler, Message message) throws Exception {
    TransactionSynchronizationManager.bindResource(alone.source(), new Begun(connection));
    try {
      TransactionStatus status = alone.manager().getTransaction(alone.definition());
      try {
        handler.handle(message, connection);
        requireNoCallbacks();
        Assert.state(!status.isRollbackOnly(), "the transaction was marked as rollback-only");
      } catch (Exception | Error e) {
        alone.manager().rollback(status);
        throw e;
      }
      alone.manager().commit(status); // This only leaves the transaction.
    } finally {
      TransactionSynchronizationManager.unbindResource(alone.source());
    }
  }

  /** Spring would run them as the handler returns, when its work may still be rolled back. */
  private void requireNoCallbacks() {
    List<TransactionSynchronization> callbacks =
        TransactionSynchronizationManager.getSynchronizations();
    if (!callbacks.isEmpty() && canJoin.getAndSet(false)) {
      LOG.warn(
          "{} stops using group commit, since it registers the transaction callback {}",
          alone.definition().getName(),
          callbacks.get(0).getClass().getName());
    }
    Assert.state(callbacks.isEmpty(), "a callback needs a transaction that is not shared");
  }

  private static final class Begun extends ConnectionHolder {
    Begun(Connection connection) {
      super(connection);
      setTransactionActive(true);
      setSynchronizedWithTransaction(true);
    }
  }
}
