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

  /**
   * Call right after a message's first {@link #sent}, if the subject promises order.
   *
   * @param route numbers the way by which it enters the subject. Messages that take different
   *     routes, such as two queues or two brokers, have no order among them.
   */
  default void keyed(int id, int key, int route) {}

  /** Call in the order in which the source shows them. The subject's effects count from 0. */
  default void effect(int id, int effect, long count) {}

  /** For a subject that has one effect. */
  default void effect(int id, long count) {
    effect(id, 0, count);
  }

  /** The message need not have this effect, which belongs to the messages of other queues. */
  default void exempt(int id, int effect) {}

  /** A record of this effect holds another value than the message did. */
  default void wrong(int id, int effect) {}

  default void found(int id, int queue, Place place) {}
}
