package dev.harrier.consumer.internal.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.io.IOException;

/**
 * Gives each channel of an ordered consumer one subscription, whose prefetch never changes.
 *
 * <p>A cancel would start the standby on later messages while this consumer holds earlier ones. And
 * a quorum queue puts what returns behind what has returned before. That keeps the order only if
 * each subscription takes all that has returned, which a lower prefetch would not.
 */
final class OrderedSubscriber implements Subscriber {
  private final int prefetch;

  OrderedSubscriber(int prefetch) {
    this.prefetch = prefetch;
  }

  @Override
  public boolean adjust(
      ConsumerChannel channel, WorkerPool<?> pool, State goal, long depth, boolean canCopy)
      throws IOException {
    requireNonNull(pool.queue().order()).oneAtATime(goal == State.DEGRADED);
    if (channel.prefetch() == 0 && !channel.isRetiring()) {
      channel.subscribe(prefetch);
    }
    return !channel.isRetiring();
  }

  @Override
  public void onUnlisted(ConsumerChannel channel) {
    channel.retire();
  }
}
