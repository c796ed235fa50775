package dev.harrier.spring.internal.transaction;

import dev.harrier.consumer.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Has Spring's transaction manager begin and end the inbox's transactions. */
record SpringTransactions(
    PlatformTransactionManager manager, DataSource source, TransactionDefinition definition)
    implements Transactions {
  private static final Logger LOG = LoggerFactory.getLogger(SpringTransactions.class);

  @Override
  public Transaction begin(Callbacks callbacks) throws SQLException {
    TransactionStatus status = manager.getTransaction(definition);
    try {
      Connection connection = Managers.currentConnection(source);
      TransactionSynchronizationManager.registerSynchronization(
          new TransactionSynchronization() {
            @Override
            public void afterCompletion(int outcome) {
              if (outcome != STATUS_COMMITTED) {
                rollBackIfOpen(connection);
              }
              callbacks.afterCompletion(connection);
            }
          });
      return new Open(manager, status, connection, callbacks);
    } catch (SQLException | RuntimeException | Error e) {
      manager.rollback(status);
      throw e;
    }
  }

  /**
   * After a {@code TransactionException} from a callback, Spring neither commits nor rolls back. It
   * then restores auto-commit, which would commit the record with a part of the work.
   */
  private static void rollBackIfOpen(Connection connection) {
    try {
      if (!connection.getAutoCommit()) {
        connection.rollback();
      }
    } catch (SQLException e) {
      LOG.debug("Rolling back failed, as the connection is broken", e);
    }
  }

  private record Open(
      PlatformTransactionManager manager,
      TransactionStatus status,
      Connection connection,
      Callbacks callbacks)
      implements Transaction, TransactionSynchronization {

    @Override
    public void commit() {
      // Registered only now, so that it follows the callbacks that the handler has added.
      TransactionSynchronizationManager.registerSynchronization(this);
      manager.commit(status);
    }

    @Override
    public void beforeCommit(boolean readOnly) {
      if (!status.isRollbackOnly()) {
        status.flush();
      }
      if (status.isRollbackOnly()) {
        throw new IllegalStateException("the transaction was marked as rollback-only");
      }
      try {
        callbacks.beforeCommit(connection);
      } catch (SQLException e) {
        throw new UncategorizedSQLException("Checking the inbox's record", null, e);
      }
    }

    @Override
    public void rollback() {
      manager.rollback(status);
    }
  }
}
