package dev.harrier.harness.ledger;

/** Where the parts of a run report. Thread-safe, and never throws: the relay calls it in line. */
public interface Recorder {
  /** Discards everything. */
  Recorder NONE = new Recorder() {};

  /** The run's one monotonic clock. */
  default long nowMicros() {
    return System.nanoTime() / 1000;
  }

  default void event(Event event) {}

  /** Call before publishing, so that nothing about a message precedes this entry. */
  default void sent(int id, MessageKind kind, long scheduledMicros) {}

  default void answered(int id, Answer answer) {}

  default void delivered(int id, int connection, boolean redelivered) {}

  default void settled(int id, int connection, Settlement how, long deliveredMicros) {}

  default void effect(int id, long count) {}

  default void found(int id, int queue, Place place) {}
}
