package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Message;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * One consumer's inbox. Each subtype is one way of committing. Thread-safe. Each method throws
 * {@link UnavailableException} when the store does not answer, and may then be called again.
 *
 * @param <H> the handler's type
 */
public sealed interface InboxStore<H> permits DirectStore, StagingStore, TransactionalStore {
  /** Marks where the application's code runs, so that only its time counts toward a timeout. */
  interface HandlerTimer {
    <T> T time(Callable<T> handler) throws Exception;
  }

  /** Runs the handler. Any other exception is the message's failure. */
  Outcome process(H handler, Message message, HandlerTimer timer) throws Exception;

  /** Whether the message has taken effect. */
  boolean isRecorded(String id);

  /** Throws if the store could not commit a message now. It leaves no record. */
  default void verify() {}

  /** An outage that a call of {@link #process} is waiting out, if there is one. */
  default Optional<String> outage() {
    return Optional.empty();
  }

  /** Whether it keeps records, for which each message needs an id. */
  default boolean keepsRecords() {
    return true;
  }

  /** Ends any background work. */
  default void close() {}
}
