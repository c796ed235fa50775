package dev.harrier.consumer.internal.lifecycle;

import dev.harrier.consumer.Prefetch;
import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.support.Deadline;
import dev.harrier.consumer.internal.topology.Topology;
import dev.harrier.consumer.internal.work.ConsumerChannel;
import dev.harrier.consumer.internal.work.DeliveryQueue;
import dev.harrier.consumer.internal.work.Suspects;
import dev.harrier.consumer.internal.work.WorkStats;
import dev.harrier.consumer.internal.work.WorkerPool;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a channel subscribed with the right prefetch: the configured one, capped by memory and by
 * the time that it takes to work through, or 1 while suspects are about. Owned by the consumer's
 * thread.
 */
final class FlowControl implements Subscriber {
  /** Far below a broker's consumer timeout, which is 30 minutes by default. */
  private static final Duration USUAL_HELD_WORK = Duration.ofSeconds(30);

  private static final Duration UNLIMITED_HELD_WORK = Duration.ofDays(3650);
  private static final Duration SHORTEST_CONSUMER_TIMEOUT = Duration.ofMillis(500);

  /** How long acks may be held back so that a change of prefetch keeps the order. */
  private static final Duration ORDER_WAIT = Duration.ofSeconds(1);

  private final ConsumerConfig config;
  private final Prefetch limits;
  private int configured;
  private long cap = PrefetchRule.NO_CAP;

  /** How long the held messages may take to work through. */
  private Duration mostHeldWork;

  /** Set while a change of prefetch waits for what is held to finish. */
  private @Nullable Deadline changeBy;

  private int stuckAtSubscription;

  FlowControl(ConsumerConfig config) {
    this.config = config;
    limits = config.prefetch();
    configured = limits.min();
    mostHeldWork =
        limits.min() == limits.max() && !limits.byPace() ? UNLIMITED_HELD_WORK : USUAL_HELD_WORK;
  }

  /**
   * How long to wait for deliveries that are on their way. The wait ends early once the prefetch is
   * full. With an empty queue that never happens, so the wait is kept short.
   */
  static Duration inFlight(long depth) {
    return Duration.ofMillis(depth == 0 ? 100 : 500);
  }

  @Override
  public void onUnlisted(ConsumerChannel channel) throws IOException {
    channel.cancel();
  }

  @Override
  public void onCounts(ConsumerChannel channel, QueuePoller.Counts counts) {
    if (!limits.byPace() && !channel.holdsCarryOver()) {
      configured = PrefetchRule.byDepth(limits, configured, counts.depth(), counts.consumers());
    }
  }

  /**
   * AMQP does not tell the consumer timeout, so it is learnt from when the broker takes work back.
   */
  @Override
  public void onTakenBack(Duration heldFor) {
    if (heldFor.compareTo(SHORTEST_CONSUMER_TIMEOUT) >= 0) {
      mostHeldWork = Collections.min(List.of(mostHeldWork, heldFor.dividedBy(4)));
    }
  }

  @Override
  public boolean adjust(
      ConsumerChannel channel, WorkerPool<?> pool, State goal, long depth, boolean canCopy)
      throws IOException {
    DeliveryQueue queue = pool.queue();
    Suspects suspects = queue.suspects();
    if (suspects.areWaiting()) {
      if (channel.prefetch() > 1) {
        channel.cancel();
        channel.releaseAcks();
      }
      suspects.isolate(channel, canCopy);
    }
    int wanted = wanted(channel, pool, goal, depth);
    if (!queue.fits(2 * mostHeldWork.toNanos(), pool.progress().sustainedHandling())
        && channel.unfinished() > 2 * pool.concurrency()) {
      queue.skipWaiting();
      return false;
    }
    // A message whose copy is stuck would fill a prefetch of 1 for good.
    boolean blockedByStuckCopy = suspects.areExpected() && pool.stuckCopies() > stuckAtSubscription;
    if (channel.prefetch() == wanted && !blockedByStuckCopy) {
      if (changeBy != null) {
        changeBy = null;
        channel.releaseAcks();
      }
      return true;
    }
    if (channel.prefetch() == 0) {
      changeBy = null;
    }
    if (channel.prefetch() == 0 ? isBusy(channel, pool) : !mayResubscribe(channel, pool, depth)) {
      return false;
    }
    changeBy = null;
    stuckAtSubscription = pool.stuckCopies();
    channel.subscribe(wanted);
    return true;
  }

  private int wanted(ConsumerChannel channel, WorkerPool<?> pool, State goal, long depth) {
    WorkStats progress = pool.progress();
    if (limits.byPace() && progress.knowsPace() && !channel.holdsCarryOver()) {
      configured =
          PrefetchRule.byPace(limits, configured, depth, pool.nanosEach(), progress.meanBytes());
    }
    long byMemory = pool.queue().memoryLimit() / 2 / Math.max(1, progress.meanBytes());
    cap =
        PrefetchRule.cap(
            cap,
            Math.min(byMemory, byTime(pool, progress.meanHandling())),
            Math.min(byMemory, byTime(pool, progress.sustainedHandling())));
    Suspects suspects = pool.queue().suspects();
    return goal == State.DEGRADED || suspects.areExpected() || suspects.areWaiting()
        ? 1
        : (int) Math.min(configured, cap);
  }

  private long byTime(WorkerPool<?> pool, Duration each) {
    long rounds = mostHeldWork.toNanos() / Math.max(1, each.toNanos());
    return Math.max(1, Math.min(rounds, PrefetchRule.NO_CAP)) * pool.concurrency();
  }

  /**
   * With single active consumer, a cancel starts a standby on the next messages. So where order can
   * matter, what is held is finished first, while its acks are held back so that no more comes.
   */
  private boolean mayResubscribe(ConsumerChannel channel, WorkerPool<?> pool, long depth) {
    if (changeBy == null) {
      changeBy = Deadline.after(ORDER_WAIT);
      channel.quiesce(inFlight(depth));
    }
    if (channel.isRetiring() || pool.queue().suspects().areWaiting()) {
      return false;
    }
    return pool.concurrency() > 1
        || !isBusy(channel, pool)
        || (changeBy.passed() && channel.prefetch() > 1)
        || Topology.look(channel.link(), config.queue())
            .map(counts -> counts.getConsumerCount() <= 1)
            .orElse(true);
  }

  private static boolean isBusy(ConsumerChannel channel, WorkerPool<?> pool) {
    return channel.unfinished() > pool.stuckCopies();
  }
}
