package dev.harrier.harness.codec.postgres;

/**
 * What the codec needs to know of one SQL statement.
 *
 * @param label empty if the statement is no step of a handler
 * @param name of the prepared statement that it makes or runs; otherwise empty
 */
record Statement(Kind kind, String label, String name) {
  static final Statement HOUSEKEEPING = new Statement(Kind.OTHER, "");

  /** A prepared statement whose SQL was not seen, or has been forgotten. */
  static final Statement UNKNOWN = new Statement(Kind.OTHER, "EXECUTE");

  enum Kind {
    BEGIN,
    /** Commits or rolls back. */
    END,
    /** Commits or rolls back, and begins the next transaction. */
    END_AND_CHAIN,
    /** The label is that of the statement that it prepares. */
    PREPARE,
    EXECUTE,
    COPY_FROM_CLIENT,
    OTHER
  }

  Statement(Kind kind, String label) {
    this(kind, label, "");
  }
}
