package dev.harrier.harness.codec.postgres;

/**
 * Follows a connection's transaction from what the client sends, since a client that pipelines does
 * not wait for the server to report it.
 */
final class Transaction {
  private boolean explicit;
  private boolean hasRequest;

  /** Whether a request that was returned belongs to the open transaction. */
  boolean hasRequest() {
    return hasRequest;
  }

  boolean isExplicit() {
    return explicit;
  }

  void run(Statement statement) {
    switch (statement.kind()) {
      case BEGIN -> explicit = true;
      case END, END_AND_CHAIN -> {
        explicit = statement.kind() == Statement.Kind.END_AND_CHAIN;
        hasRequest = false;
      }
      default -> hasRequest |= !statement.label().isEmpty();
    }
  }

  /** A Sync, or the end of a Query, commits unless there was a BEGIN. */
  void endImplicit() {
    hasRequest &= explicit;
  }

  /** Takes the server's word, which differs after a BEGIN or a COMMIT that an error skipped. */
  void correct(boolean open) {
    explicit = open;
    endImplicit();
  }
}
