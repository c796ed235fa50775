package dev.harrier.consumer.internal.outbox;

import java.time.Duration;
import java.util.Optional;

/**
 * What is in the table. {@link dev.harrier.consumer.OutboxStats} explains the numbers.
 *
 * @param failure one failing message and its problem
 */
record Backlog(long pending, long failing, long held, Duration oldest, Optional<String> failure) {
  static final Backlog EMPTY = new Backlog(0, 0, 0, Duration.ZERO, Optional.empty());
}
