package dev.harrier.consumer;

import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** The messages in a queue's parking queue. Thread-safe. */
public interface ParkedMessages {
  /**
   * A parked message.
   *
   * @param failures how often its handler failed
   * @param cause the last failure
   */
  record Parked(Message message, int failures, String cause, Instant parkedAt) {}

  /** How many are parked. */
  long count();

  /** The first ones in the parking queue, which stay there. */
  List<Parked> list(int limit);

  /**
   * Moves those that match back to their queue with a fresh count of retries, and returns how many.
   * Each leaves the parking queue only once its copy is confirmed.
   */
  int replay(Predicate<Parked> filter);
}
