package dev.harrier.harness.load;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A run's ids, which count up from 0 across all of its publishers. Thread-safe. */
final class IdSequence {
  private final AtomicInteger used = new AtomicInteger();
  private final BitSet confirmed = new BitSet();

  /** The ids of each input but the first. */
  private final Map<Integer, BitSet> laterInputs = new HashMap<>();

  int next(int input) {
    int id = used.getAndIncrement();
    if (input > 0) {
      sentTo(input, id);
    }
    return id;
  }

  synchronized int inputOf(int id) {
    return laterInputs.entrySet().stream()
        .filter(each -> each.getValue().get(id))
        .mapToInt(Map.Entry::getKey)
        .findAny()
        .orElse(0);
  }

  private synchronized void sentTo(int input, int id) {
    laterInputs.computeIfAbsent(input, unused -> new BitSet()).set(id);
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
