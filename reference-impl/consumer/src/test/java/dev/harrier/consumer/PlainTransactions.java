package dev.harrier.consumer;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The least that a framework's transaction manager does. */
record PlainTransactions(DataSource source) implements Transactions {
  @Override
  public Transaction begin(Callbacks callbacks) throws SQLException {
    Connection connection = source.getConnection();
    connection.setAutoCommit(false);
    return new Transaction() {
      @Override
      public Connection connection() {
        return connection;
      }

      @Override
      public void commit() throws SQLException {
        try {
          callbacks.beforeCommit(connection);
          connection.commit();
        } finally {
          rollback();
        }
      }

      @Override
      public void rollback() throws SQLException {
        try (connection) {
          connection.rollback();
          callbacks.afterCompletion(connection);
        }
      }
    };
  }
}
