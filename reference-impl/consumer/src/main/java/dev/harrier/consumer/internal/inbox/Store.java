package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.UnavailableException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * An inbox for one consumer. Thread-safe. Each method throws {@link UnavailableException} when the
 * store does not answer, and may then be called again.
 *
 * @param <H> the handler's type
 */
public interface Store<H> {
  /** Marks where the application's code runs, so that only its time counts toward a timeout. */
  interface Stopwatch {
    <T> T time(Callable<T> handler) throws Exception;

    /** Reserves a waiting message for this thread to handle next, and gives its id. Never waits. */
    @Nullable String reserveNext();
  }

  /** Runs the handler. Any other exception is the message's failure. */
  Outcome process(H handler, Message message, Stopwatch stopwatch) throws Exception;

  /** Whether the message has taken effect. */
  boolean isRecorded(String id);

  /** Whether a message must have an id. */
  default boolean needsId() {
    return true;
  }

  /** Commits what {@link #process} staged, and returns each one's outcome. */
  default List<Outcome> commit(List<Outcome.Staged> batch) {
    throw new IllegalStateException("this inbox stages nothing");
  }

  /** How many messages {@link #processAll} would take now. At 1 it is not to be called. */
  default int groupSize() {
    return 1;
  }

  /** Runs the handler for a group's messages, and tells the group what came of it. */
  default void processAll(H handler, Group group) {
    throw new IllegalStateException("this inbox takes no groups");
  }

  /**
   * Gives back what the calling thread has kept for its next message, since it is about to wait.
   */
  default void pause() {}

  /** Called by a timer. Never blocks. */
  default void watch() {}

  /** Ends any background work. */
  default void close() {}
}
