package dev.harrier.harness.fault.step;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Counts each message's steps of one kind, to find the one that a fault aims at. */
final class OccurrenceCounter {
  private final int wanted;
  private final Map<Integer, Integer> byMessage = new HashMap<>();

  OccurrenceCounter(int wanted) {
    this.wanted = wanted;
  }

  /** Counts a step for these messages, and tells whether it is the wanted one for any. */
  boolean reached(Stream<Integer> ids) {
    return ids.map(id -> byMessage.merge(id, 1, Integer::sum)).toList().contains(wanted);
  }
}
