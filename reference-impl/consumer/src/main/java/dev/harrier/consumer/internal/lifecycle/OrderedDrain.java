package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.KeyOrder;
import dev.harrier.consumer.internal.work.WorkerPool;

/**
 * Hands an ordered consumer's queue over to its standby. It never cancels, since the standby would
 * start on later messages while earlier ones are here or on their way. Closing the channel returns
 * what is unfinished and starts the standby in one step.
 */
final class OrderedDrain {
  /** A message starts only while there is time for this many handler calls. */
  private static final int CALLS_IN_RESERVE = 2;

  private OrderedDrain() {}

  static void end(ConsumerChannel channel, WorkerPool<?> pool, KeyOrder order, Deadline workUntil) {
    channel.retire();
    // A key that waits for a retry is not waited for: the standby tries it at once.
    workUntil.await(
        () ->
            channel.unfinished() <= order.heldBack()
                || workUntil.remainingNanos()
                    < CALLS_IN_RESERVE * pool.progress().sustainedHandling().toNanos());
    pool.queue().skipWaiting();
    if (!workUntil.await(() -> channel.unfinished() == 0)) {
      // These handlers are interrupted before the standby can start on their keys.
      pool.replaceRunning();
    }
    Drain.close(channel);
  }
}
