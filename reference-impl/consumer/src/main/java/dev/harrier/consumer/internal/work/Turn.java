package dev.harrier.consumer.internal.work;

import java.time.Duration;

/**
 * A delivery's place in its key's order, through which the rest of the consumer reports on it.
 * Thread-safe.
 */
interface Turn {
  /** The turn of every delivery of a consumer that keeps no order. */
  Turn UNORDERED = new Turn() {};

  /** Whether later messages wait for this one, so that it must be retried where it is. */
  default boolean isOrdered() {
    return false;
  }

  /**
   * Called by the thread that is about to run the handler. Until its {@link #exit}, nothing else of
   * the key starts, even if the handler is given up on or the channel is replaced.
   *
   * @throws dev.harrier.consumer.UnavailableException if the handler must not run
   */
  default void enter() {}

  default void exit() {}

  /** The message has taken effect, or its copy is parked. */
  default void finish() {}

  /** Runs an ordered delivery again after the delay, while its key waits. */
  default void retryAfter(Duration delay, Delivery nextAttempt) {}

  /** The delivery goes back to its queue unhandled, so nothing that follows it may start. */
  default void abandon() {}
}
