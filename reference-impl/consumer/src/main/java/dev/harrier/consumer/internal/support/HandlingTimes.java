package dev.harrier.consumer.internal.support;

import java.util.function.LongConsumer;

/** A consumer that can report how long each of its messages took to handle. */
public interface HandlingTimes {
  /** Adds a listener. It is called on the handler's thread, so it must be quick. */
  void onHandled(LongConsumer nanos);
}
