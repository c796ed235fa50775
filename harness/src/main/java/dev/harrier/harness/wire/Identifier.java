package dev.harrier.harness.wire;

import com.rabbitmq.client.AMQP;
import java.util.function.IntConsumer;

/** Tells which of the run's messages a delivery is. */
@FunctionalInterface
public interface Identifier {
  int UNKNOWN = -1;

  /**
   * Returns the message's index, or {@link #UNKNOWN}. It is asked with an empty body first, and
   * again with the body only if that gave no index. A long body may be cut short.
   */
  int identify(AMQP.BasicProperties properties, byte[] body);

  /** Passes on the index of everything in the text that has the form of an id. */
  default void findAll(String text, IntConsumer found) {}
}
