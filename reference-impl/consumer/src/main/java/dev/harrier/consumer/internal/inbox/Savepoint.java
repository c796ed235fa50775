package dev.harrier.consumer.internal.inbox;

/**
 * Marks where the latest handler's work begins in a shared transaction.
 *
 * <p>Each mark releases the one before, and the two names alternate. So if a mark was not made,
 * rolling back to it is an error, and can never undo the work of an earlier handler.
 */
enum Savepoint {
  EVEN("harrier_even", "harrier_odd"),
  ODD("harrier_odd", "harrier_even");

  /** How many results {@link #replace} gives. */
  static final int STATEMENTS = 2;

  final String create;
  final String replace;
  final String release;
  final String rollBack;

  Savepoint(String name, String other) {
    create = "SAVEPOINT " + name + ";";
    replace = "RELEASE " + other + ";" + create;
    release = "RELEASE " + name + ";";
    rollBack = "ROLLBACK TO " + name + ";";
  }

  Savepoint next() {
    return this == EVEN ? ODD : EVEN;
  }
}
