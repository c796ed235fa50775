package dev.harrier.consumer.internal.work;

import java.time.Duration;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The deliveries that wait for a worker, bounded in bytes. Thread-safe. */
public final class DeliveryQueue {
  private static final Logger LOG = LoggerFactory.getLogger(DeliveryQueue.class);

  final BlockingDeque<Delivery> waiting = new LinkedBlockingDeque<>();

  private final WorkStats progress;
  private final int concurrency;
  private final LongSupplier memoryLimit;
  private final Suspects suspects;
  private final @Nullable KeyOrder order;

  DeliveryQueue(
      OutcomeRecorder recorder,
      HandlerConfig<?> handling,
      LongSupplier memoryLimit,
      Runnable onSuspect) {
    concurrency = handling.concurrency();
    this.memoryLimit = memoryLimit;
    progress = recorder.progress;
    suspects = new Suspects(waiting::add, recorder, onSuspect);
    order =
        handling.orderKey() == null
            ? null
            : new KeyOrder(handling.orderKey(), waiting::add, progress);
  }

  /** What keeps the order by key, if the consumer does. */
  public @Nullable KeyOrder order() {
    return order;
  }

  /** Whether the handlers have enough in hand to go on while acks wait. */
  boolean hasBacklog() {
    return order == null ? !waiting.isEmpty() : order.hasBacklog();
  }

  public Suspects suspects() {
    return suspects;
  }

  /** The bytes that this consumer's messages may take. */
  public long memoryLimit() {
    return memoryLimit.getAsLong();
  }

  /** Called by the thread that reads the connection. Never blocks. */
  public void accept(Delivery delivery) {
    ConsumerChannel channel = delivery.channel();
    progress.received(delivery.bytes());
    if (channel.wasCancelledByBroker()) {
      // The queue still exists, so the cancel was a consumer timeout, which took back what is held.
      skipWaiting();
    }
    if (channel.isRetiring() || overflows(delivery)) {
      if (order != null && !channel.isRetiring()) {
        LOG.warn(
            "{} messages of {} do not fit in memory, and each return counts toward their delivery limit. An ordered consumer cannot lower its prefetch: set a lower Prefetch.fixed(n).",
            channel.limit(),
            channel.queue());
      }
      channel.skip(delivery.tag());
      return;
    }
    if (order != null) {
      order.accept(delivery);
      return;
    }
    if (waiting.isEmpty() && channel.unfinished() == 1) {
      progress.moved();
    }
    if (!suspects.offer(delivery)) {
      waiting.add(delivery);
    }
  }

  /**
   * A prefetch counts messages, so a burst of large ones can outrun it. Small ones are let through,
   * or one huge message would send back all that follow it.
   */
  private boolean overflows(Delivery delivery) {
    ConsumerChannel channel = delivery.channel();
    long limit = memoryLimit();
    return delivery.bytes() * channel.limit() > limit
        && channel.unfinishedBytes() - delivery.bytes() > limit;
  }

  /** Frees the memory of a dead channel's deliveries, which the broker has taken back. */
  public void dropDead() {
    waiting.removeIf(delivery -> !delivery.isHeld());
    if (order != null) {
      order.dropDead();
    }
  }

  /**
   * Whether the waiting deliveries would be done in this time, at this time for each handler call.
   */
  public boolean fits(long nanos, Duration each) {
    long rounds = Math.max(0, nanos / Math.max(1, each.toNanos()) - 1);
    return waiting.size() <= Math.min(Integer.MAX_VALUE, rounds) * concurrency;
  }

  /** Hands back the waiting deliveries that would not be done in this time, at the present pace. */
  public void handBackBeyond(long nanos) {
    while (!fits(nanos, progress.meanHandling())) {
      Delivery last = waiting.pollLast();
      if (last != null) {
        last.channel().handBack(last.tag());
      }
    }
  }

  /** Leaves all that wait to return, in order, when their channel closes. */
  public void skipWaiting() {
    if (order != null) {
      order.halt();
    }
    for (Delivery last = waiting.pollLast(); last != null; last = waiting.pollLast()) {
      last.channel().skip(last.tag());
    }
  }
}
