package dev.harrier.harness.load;

import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;

/** A run's ids, which count up from 0 across all of its publishers. Thread-safe. */
final class IdSequence {
  private final AtomicInteger used = new AtomicInteger();
  private final BitSet confirmed = new BitSet();

  int next() {
    return used.getAndIncrement();
  }

  int used() {
    return used.get();
  }

  synchronized void confirm(int id) {
    confirmed.set(id);
  }

  synchronized BitSet confirmed() {
    return (BitSet) confirmed.clone();
  }

  synchronized int confirmedAmong(BitSet ids) {
    BitSet both = (BitSet) ids.clone();
    both.and(confirmed);
    return both.cardinality();
  }
}
