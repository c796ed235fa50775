package dev.harrier.consumer;

import java.time.Duration;
import java.util.Optional;

/** A running consumer. Thread-safe. It keeps the JVM alive until it stops. */
public interface QueueConsumer extends AutoCloseable {
  /** The name in presence and audit. */
  String instance();

  /** The queue that it consumes. */
  String queue();

  /** Where it is in its lifecycle. */
  State state();

  /** Counts and gauges as of now. */
  ConsumerStats stats();

  /** Whether it has not stopped and is not wedged. An outage elsewhere leaves it live. */
  boolean isLive();

  /** Whether it is subscribed and able to finish messages. If not, {@link #problem} says why. */
  boolean isReady();

  /** What keeps it from working at present, in whole or in part, if anything does. */
  Optional<String> problem();

  /**
   * Waits for a state. The consumer goes on trying whatever this throws.
   *
   * @throws RefusedException as soon as the broker refuses credentials, vhost, access or arguments
   * @throws UnavailableException with the present problem, when the time is up
   */
  QueueConsumer await(State state, Duration timeout);

  /** Subscribes with the usual prefetch. Returns at once. */
  void goOnline(String operator, String reason);

  /** Subscribes with a prefetch of 1. Returns at once. */
  void degrade(String operator, String reason);

  /** Drains, and stays listed until told to go online. Returns at once. */
  void goOffline(String operator, String reason);

  /** Drains and stops for good. Returns at once. */
  void stop(String operator, String reason);

  /** Stops, and waits for the drain. */
  @Override
  void close();
}
