package dev.harrier.consumer.internal.inbox;

/**
 * A store whose handlers run inside a transaction. {@link #process} returns it as {@link
 * Outcome.Uncommitted}, for the same thread to commit, unless a framework has committed it.
 */
public non-sealed interface TransactionalStore<H> extends InboxStore<H> {
  /** How many messages may share a transaction now. */
  int batchSize();

  /** Runs the handler for several messages in one transaction, and ends the batch. */
  void processBatch(H handler, MessageBatch batch);

  /** Gives back the connection that the calling thread has kept for its next message. */
  void releaseConnection();

  /** Commits each batch that a slow handler holds up, without that handler. Never blocks. */
  void cutSlowBatches();
}
