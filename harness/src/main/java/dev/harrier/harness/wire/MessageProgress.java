package dev.harrier.harness.wire;

import dev.harrier.harness.ledger.Settlement;
import java.time.Duration;
import java.util.BitSet;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/** How far each of the run's messages has got, on all links together. Thread-safe. */
public final class MessageProgress {
  /**
   * What had been acknowledged at one moment. The sets are the caller's own.
   *
   * @param completed acknowledged, or rejected for good
   * @param redelivered delivered more than once
   * @param stored sent to a store by the subject
   * @param lastAcked -1 before the first ack
   */
  public record Snapshot(
      BitSet acked, BitSet completed, BitSet redelivered, BitSet stored, int lastAcked) {}

  private final BitSet delivered = new BitSet();
  private final BitSet redelivered = new BitSet();
  private final BitSet completed = new BitSet();
  private final BitSet acked = new BitSet();
  private final BitSet stored = new BitSet();
  private int completedCount;
  private int lastAcked = -1;
  private IntConsumer onCompletion = id -> {};

  /** Names the one listener that is told, on the relay's thread, when a message first completes. */
  public synchronized void onCompletion(IntConsumer listener) {
    onCompletion = listener;
  }

  /** How many different messages have been acknowledged or rejected. */
  public synchronized int completedCount() {
    return completedCount;
  }

  public synchronized Snapshot snapshot() {
    return new Snapshot(
        (BitSet) acked.clone(),
        (BitSet) completed.clone(),
        (BitSet) redelivered.clone(),
        (BitSet) stored.clone(),
        lastAcked);
  }

  /** Waits for one more message to be acknowledged, and tells whether one was in time. */
  public synchronized boolean awaitAck(Duration limit) throws InterruptedException {
    int before = lastAcked;
    long end = System.nanoTime() + limit.toNanos();
    while (lastAcked == before && System.nanoTime() < end) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
    return lastAcked != before;
  }

  public synchronized void delivered(int id) {
    (delivered.get(id) ? redelivered : delivered).set(id);
  }

  public synchronized void completed(int id, Settlement how) {
    if (how.acknowledges()) {
      acked.set(id);
      lastAcked = id;
      notifyAll();
    }
    if (!completed.get(id)) {
      completed.set(id);
      completedCount++;
      onCompletion.accept(id);
    }
  }

  public synchronized boolean wasRedelivered(int id) {
    return redelivered.get(id);
  }

  public synchronized boolean wasDelivered(int id) {
    return delivered.get(id);
  }

  /** Any number may look like an id, so only that of a delivered message counts. */
  public synchronized void stored(int id) {
    if (delivered.get(id)) {
      stored.set(id);
    }
  }
}
