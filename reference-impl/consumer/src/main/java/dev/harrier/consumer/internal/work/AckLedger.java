package dev.harrier.consumer.internal.work;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Which of a channel's deliveries may be acknowledged, and in how few frames. No I/O. Thread-safe.
 *
 * <p>Each tag is acknowledged at most once, and only after it is finished. A gap in the tags counts
 * as unfinished, so that a {@code multiple} ack cannot cover a delivery that was never seen.
 */
final class AckLedger {
  record Ack(long tag, boolean multiple) {}

  private record Held(long bytes, long sinceNanos) {}

  private final NavigableMap<Long, Held> unfinished = new TreeMap<>();
  private final NavigableSet<Long> finished = new TreeSet<>();
  private long highest;
  private long bytes;
  private int skipped;
  private long firstSkipped = Long.MAX_VALUE;

  synchronized void received(long tag, long size) {
    long now = System.nanoTime();
    while (highest < tag) {
      highest++;
      Held held = new Held(highest == tag ? size : 0, now);
      unfinished.put(highest, held);
      bytes += held.bytes();
    }
  }

  synchronized void finish(long tag) {
    if (withdraw(tag)) {
      finished.add(tag);
    }
  }

  /** Takes out a tag that the caller will reject, and returns false if it is already settled. */
  synchronized boolean withdraw(long tag) {
    Held held = unfinished.remove(tag);
    bytes -= held == null ? 0 : held.bytes();
    return held != null;
  }

  /** Leaves a tag unsettled for good, so that it returns to its queue when the channel closes. */
  synchronized void skip(long tag) {
    if (withdraw(tag)) {
      skipped++;
      firstSkipped = Math.min(firstSkipped, tag);
    }
  }

  synchronized long highest() {
    return highest;
  }

  synchronized long firstUnfinished() {
    return unfinished.isEmpty() ? firstSkipped : Math.min(firstSkipped, unfinished.firstKey());
  }

  synchronized int unacknowledged() {
    return unfinished.size() + finished.size() + skipped;
  }

  synchronized int unfinished() {
    return unfinished.size();
  }

  synchronized long unfinishedBytes() {
    return bytes;
  }

  /** For how long the oldest unfinished delivery has been held. */
  synchronized Duration longestHeld() {
    return unfinished.isEmpty()
        ? Duration.ZERO
        : Duration.ofNanos(System.nanoTime() - unfinished.firstEntry().getValue().sinceNanos());
  }

  /**
   * The acks to send now, in this order.
   *
   * @param outOfOrder whether to include, one by one, those that finished ahead of an earlier one
   */
  synchronized List<Ack> take(boolean outOfOrder) {
    List<Ack> acks = new ArrayList<>();
    NavigableSet<Long> prefix = finished.headSet(firstUnfinished(), false);
    if (!prefix.isEmpty()) {
      acks.add(new Ack(prefix.last(), !prefix.first().equals(prefix.last())));
      prefix.clear();
    }
    if (outOfOrder) {
      finished.forEach(tag -> acks.add(new Ack(tag, false)));
      finished.clear();
    }
    return acks;
  }
}
