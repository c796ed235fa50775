package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Message;
import java.util.List;
import java.util.concurrent.Callable;

/** Messages that were waiting together, offered to a store for one commit. */
public interface MessageBatch {
  int NO_FAILURE = -1;

  /** In the order of handling. An id may come twice. */
  List<Message> messages();

  /** Runs one message's handler, and throws if that failed or was given up on meanwhile. */
  void time(int index, Callable<?> handler) throws Exception;

  /**
   * Settles the first messages and frees the others. Called at most once, from any thread. If it is
   * never called, each message runs again alone.
   *
   * @param committed the outcomes of the first messages
   * @param culprit the index of the one that failed or is slow: it runs again alone once its
   *     handler returns
   * @param rolledBack whether the others must run alone too
   */
  void end(List<Outcome> committed, int culprit, boolean rolledBack);
}
