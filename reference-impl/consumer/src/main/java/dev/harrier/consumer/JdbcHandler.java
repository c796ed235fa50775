package dev.harrier.consumer;

import java.sql.Connection;

/** Handles a message inside the transaction that holds its inbox record. */
@FunctionalInterface
public interface JdbcHandler {
  /** Returns to commit, or throws to roll back. The library alone ends the transaction. */
  void handle(Message message, Connection transaction) throws Exception;
}
