package dev.harrier.consumer.internal.work;

import java.time.Duration;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.LongSupplier;

/** The deliveries that wait for a worker, bounded in bytes. Thread-safe. */
public final class DeliveryQueue {
  final BlockingDeque<Delivery> waiting = new LinkedBlockingDeque<>();

  private final WorkStats progress;
  private final int concurrency;
  private final LongSupplier memoryLimit;
  private final Suspects suspects;

  DeliveryQueue(
      OutcomeRecorder recorder, int concurrency, LongSupplier memoryLimit, Runnable onSuspect) {
    this.concurrency = concurrency;
    this.memoryLimit = memoryLimit;
    progress = recorder.progress;
    suspects = new Suspects(waiting::add, recorder, onSuspect);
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
      channel.skip(delivery.tag());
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
    for (Delivery last = waiting.pollLast(); last != null; last = waiting.pollLast()) {
      last.channel().skip(last.tag());
    }
  }
}
