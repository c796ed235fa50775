package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.retry.Retries;
import java.util.function.BooleanSupplier;

/** What each final outcome means for one consumer's counts, retries and acks. */
final class Account {
  final Progress progress;

  private final Retries retries;
  private final BooleanSupplier inRush;
  private final Runnable onPaceKnown;

  /** Guarded by the settler's turn. */
  private boolean paceKnown;

  Account(Progress progress, Retries retries, BooleanSupplier inRush, Runnable onPaceKnown) {
    this.progress = progress;
    this.retries = retries;
    this.inRush = inRush;
    this.onPaceKnown = onPaceKnown;
  }

  /** Whether quick handlers have more messages in hand. */
  boolean isInRush() {
    return inRush.getAsBoolean();
  }

  /** Counts a message that has taken effect. The caller sends its ack. */
  void done(Delivery delivery, Outcome outcome) {
    (outcome == Outcome.Plain.APPLIED ? progress.applied : progress.duplicates).increment();
    progress.moved();
    delivery.session().finish(delivery.tag());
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
            delivery.session().finish(delivery.tag());
            delivery.session().flush();
          }
        });
  }
}
