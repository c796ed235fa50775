package dev.harrier.harness.ledger;

/** Receives a ledger's entries in order. Times are microseconds and never decrease. */
public interface Visitor {
  default void event(long at, Event event) {}

  default void sent(long at, int id, MessageKind kind, long scheduled) {}

  default void answered(long at, int id, Answer answer) {}

  default void delivered(long at, int id, int connection, boolean redelivered) {}

  default void settled(long at, int id, int connection, Settlement how, long deliveredAt) {}

  default void keyed(long at, int id, int key, int route) {}

  default void effect(long at, int id, int effect, long count) {}

  default void exempt(long at, int id, int effect) {}

  default void wrong(long at, int id, int effect) {}

  default void found(long at, int id, int queue, Place place) {}
}
