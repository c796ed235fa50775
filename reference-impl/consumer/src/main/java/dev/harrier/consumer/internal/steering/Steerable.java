package dev.harrier.consumer.internal.steering;

import dev.harrier.consumer.Presence;

/** A consumer, as orders see it. */
public interface Steerable {
  Presence presence();

  boolean hasEnded();

  /** Starts on an order, and returns at once. */
  void obey(Order order);

  /** Notes that no order up to this one is still to be obeyed. */
  void seen(long sequence);
}
