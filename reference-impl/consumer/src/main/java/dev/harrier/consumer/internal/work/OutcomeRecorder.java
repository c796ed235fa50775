package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.retry.Retries;
import java.util.function.BooleanSupplier;

/** Counts one consumer's final outcomes, and marks their deliveries as ready to acknowledge. */
final class OutcomeRecorder {
  final WorkStats progress;

  private final Retries retries;
  private final BooleanSupplier acksMayWait;
  private final Runnable onPaceKnown;

  /** Guarded by the committer's lock. */
  private boolean paceKnown;

  OutcomeRecorder(
      WorkStats progress, Retries retries, BooleanSupplier acksMayWait, Runnable onPaceKnown) {
    this.progress = progress;
    this.retries = retries;
    this.acksMayWait = acksMayWait;
    this.onPaceKnown = onPaceKnown;
  }

  /** Whether acks may wait for more to share their frame. */
  boolean batchesAcks() {
    return acksMayWait.getAsBoolean();
  }

  /** Counts a message that has taken effect. The caller sends its ack. */
  void done(Delivery delivery, Outcome outcome) {
    (outcome == Outcome.Plain.APPLIED ? progress.applied : progress.duplicates).increment();
    progress.moved();
    delivery.channel().finish(delivery.tag());
    if (!paceKnown && progress.knowsPace()) {
      paceKnown = true;
      onPaceKnown.run();
    }
  }

  /** Acknowledges the message once its copy is confirmed. Safe from any thread. */
  void failed(Delivery delivery, Throwable cause) {
    retries.handOff(
        delivery.message(),
        cause,
        new Retries.Original() {
          @Override
          public boolean isHeld() {
            return delivery.isHeld();
          }

          @Override
          public void onCopied(boolean parked) {
            (parked ? progress.parked : progress.retried).increment();
            progress.moved();
            delivery.channel().finish(delivery.tag());
            delivery.channel().flush();
          }
        });
  }
}
