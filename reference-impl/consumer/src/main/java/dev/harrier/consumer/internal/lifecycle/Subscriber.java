package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.io.IOException;
import java.time.Duration;

/** Keeps a channel subscribed. Owned by the consumer's thread. */
interface Subscriber {
  /** Takes the next step, and returns whether the subscription is as it should be. */
  boolean adjust(
      ConsumerChannel channel, WorkerPool<?> pool, State goal, long depth, boolean canCopy)
      throws IOException;

  /** Ends a subscription that the broker does not list, so that a new one is made. */
  void onUnlisted(ConsumerChannel channel) throws IOException;

  default void onCounts(ConsumerChannel channel, QueuePoller.Counts counts) {}

  /** The broker has taken back work that was held for this long. */
  default void onTakenBack(Duration heldFor) {}
}
