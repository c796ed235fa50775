package dev.harrier.consumer.internal.inbox;

import dev.harrier.consumer.UnavailableException;
import dev.harrier.consumer.internal.support.Causes;

/**
 * A handler's transaction failed in a way that looks like an outage, though the database had just
 * accepted the message's record. If that keeps happening, the message is the cause.
 */
public final class TransactionFailure extends UnavailableException {
  private static final long serialVersionUID = 1;

  TransactionFailure(UnavailableException outage) {
    super(Causes.message(outage), outage.getCause());
  }
}
