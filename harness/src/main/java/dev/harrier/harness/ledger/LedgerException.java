package dev.harrier.harness.ledger;

import org.jspecify.annotations.Nullable;

/** A file is not a ledger that this release can open. */
public final class LedgerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LedgerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
