package dev.harrier.harness.stack;

import java.util.Optional;

/**
 * A queue and what it holds.
 *
 * @param type {@code classic}, {@code quorum} or {@code stream}
 * @param deadLetterExchange from its arguments or policy; the default exchange is the empty string
 * @param deadLetterRoutingKey empty where a dead letter keeps its own key
 * @param pendingDeadLetters messages that left the queue and that their target has not yet
 *     confirmed
 */
public record QueueState(
    String name,
    String type,
    Optional<String> deadLetterExchange,
    Optional<String> deadLetterRoutingKey,
    long ready,
    long unacknowledged,
    long pendingDeadLetters,
    int consumers) {
  /** Everything that the queue still answers for. */
  public long total() {
    return ready + unacknowledged + pendingDeadLetters;
  }
}
