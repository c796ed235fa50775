package dev.harrier.consumer.internal.work;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Which of a channel's deliveries may be acknowledged, and in how few frames. No I/O. Thread-safe.
 *
 * <p>Each tag is acknowledged at most once, and only after it is finished. A tag that was skipped
 * counts as unfinished, so that a {@code multiple} ack cannot cover a delivery that was never seen.
 */
final class AckLedger {
  record Ack(long tag, boolean multiple) {}

  private final NavigableSet<Long> unfinished = new TreeSet<>();
  private final NavigableSet<Long> finished = new TreeSet<>();
  private long highest;

  synchronized void received(long tag) {
    while (highest < tag) {
      unfinished.add(++highest);
    }
  }

  synchronized void finish(long tag) {
    if (unfinished.remove(tag)) {
      finished.add(tag);
    }
  }

  /** Takes out a tag that the caller will reject, and returns false if it is already settled. */
  synchronized boolean withdraw(long tag) {
    return unfinished.remove(tag);
  }

  synchronized long highest() {
    return highest;
  }

  synchronized long firstUnfinished() {
    return unfinished.isEmpty() ? Long.MAX_VALUE : unfinished.first();
  }

  synchronized int unacknowledged() {
    return unfinished.size() + finished.size();
  }

  synchronized int unfinished() {
    return unfinished.size();
  }

  /**
   * The acks to send now, in this order.
   *
   * @param stragglers whether to include, one by one, those that finished ahead of an earlier one
   */
  synchronized List<Ack> take(boolean stragglers) {
    List<Ack> acks = new ArrayList<>();
    NavigableSet<Long> prefix = finished.headSet(firstUnfinished(), false);
    if (!prefix.isEmpty()) {
      acks.add(new Ack(prefix.last(), !prefix.first().equals(prefix.last())));
      prefix.clear();
    }
    if (stragglers) {
      finished.forEach(tag -> acks.add(new Ack(tag, false)));
      finished.clear();
    }
    return acks;
  }
}
