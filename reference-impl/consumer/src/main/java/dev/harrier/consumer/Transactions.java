package dev.harrier.consumer;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * Begins and ends a JDBC inbox's transactions in the library's place. A framework implements it, so
 * that code which asks the framework for the current transaction joins the one that holds the
 * message's record. Thread-safe; each transaction is used only by the thread that began it.
 */
@FunctionalInterface
public interface Transactions {
  /** Begins a transaction on the inbox's database. A failure here is an outage. */
  Transaction begin(Callbacks callbacks) throws Exception;

  /**
   * A framework that can also work inside a transaction of the library's, which group commit needs.
   * A message that runs alone still gets a transaction from {@link #begin}.
   */
  interface Joining extends Transactions {
    /** Whether to try group commit at all. It may turn false once handlers prove unsuited to it. */
    boolean canJoin();

    /**
     * Calls the handler with this connection as the framework's current transaction. It neither
     * commits nor rolls back. If it throws, the work is undone and the message runs again alone.
     */
    void join(Connection connection, JdbcHandler handler, Message message) throws Exception;
  }

  /** An open transaction. The inbox ends it with one call of either method. */
  interface Transaction {
    /** The connection on which all of its work is done. */
    Connection connection();

    /** Commits, or else rolls back and throws. Returning means that it has committed. */
    void commit() throws Exception;

    /** Rolls back. */
    void rollback() throws Exception;
  }

  /** What the inbox has to do while a transaction ends. */
  interface Callbacks {
    /** Call it after all other callbacks that precede the commit. If it throws, roll back. */
    void beforeCommit(Connection connection) throws SQLException;

    /** Call it after the commit or rollback, before the connection returns to its pool. */
    void afterCompletion(Connection connection);
  }
}
