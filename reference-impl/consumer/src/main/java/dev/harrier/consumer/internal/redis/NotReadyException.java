package dev.harrier.consumer.internal.redis;

import dev.harrier.consumer.UnavailableException;

/**
 * Redis answered that it cannot finish the work yet: its replicas are behind, or a cluster is
 * moving the slot. That is never a message's fault, even while other calls succeed.
 */
public final class NotReadyException extends UnavailableException {
  private static final long serialVersionUID = 1;

  NotReadyException(String message) {
    super(message);
  }
}
