package dev.harrier.harness.check.explain;

import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The facts of one offending message from which its cause is told.
 *
 * @param effects how often it had the effect that it had most often
 * @param last how its last delivery was settled; null if it was not, or there was none
 * @param holderEnd how the process that settled it last ended, if that was soon enough afterwards
 *     to have cut its work short
 */
public record Trace(
    MessageKind kind,
    boolean refused,
    long deliveries,
    int effects,
    Set<Step> steps,
    @Nullable Settlement last,
    Processes.End holderEnd) {

  /** What happened to it at some time. */
  public enum Step {
    SENT,
    /** The harness published it again, having had no confirm. */
    SENT_AGAIN,

    /** A consumer handed it back to the queue. */
    REQUEUED,
    /** The broker took it back from a consumer that had not handed it back, and redelivered it. */
    TAKEN_BACK,
    /** What settled it last was the 2xx to its request. */
    ACCEPTED,
    /** It was sent, and no attempt was confirmed. */
    UNCONFIRMED
  }

  boolean had(Step step) {
    return steps.contains(step);
  }

  /** Whether its last delivery was requeued, or was never settled as far as the broker knows. */
  boolean wentBackToQueue() {
    return deliveries > 0 && (last == null || !last.completes());
  }
}
