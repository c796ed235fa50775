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
