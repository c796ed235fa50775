package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.internal.inbox.Outcome;
import dev.harrier.consumer.internal.retry.Retries;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Counts one consumer's final outcomes, and marks their deliveries as ready to acknowledge. */
final class OutcomeRecorder {
  final WorkStats progress;

  private final Retries retries;
  private final BooleanSupplier acksMayWait;
  private final Runnable reviewPace;

  /** Deliveries whose copy has not got through, with the reason. */
  private final Map<Original, String> stuck = new ConcurrentHashMap<>();

  // Guarded by the committer's lock.
  private long applied;
  private long reviewPaceAt = WorkStats.MESSAGES_TO_KNOW_PACE;

  OutcomeRecorder(
      WorkStats progress, Retries retries, BooleanSupplier acksMayWait, Runnable reviewPace) {
    this.progress = progress;
    this.retries = retries;
    this.acksMayWait = acksMayWait;
    this.reviewPace = reviewPace;
  }

  /** Whether acks may wait for more to share their frame. */
  boolean batchesAcks() {
    return acksMayWait.getAsBoolean();
  }

  /** Counts a message that has taken effect. The caller sends its ack. */
  void done(Delivery delivery, Outcome outcome) {
    (outcome == Outcome.Plain.APPLIED ? progress.applied : progress.duplicates).increment();
    progress.succeeded();
    delivery.channel().finish(delivery.tag());
    delivery.turn().finish();
    // The first messages are the slowest, so the pace is reviewed each time that the count doubles.
    if (outcome == Outcome.Plain.APPLIED && ++applied == reviewPaceAt) {
      reviewPaceAt *= 2;
      reviewPace.run();
    }
  }

  /**
   * Acknowledges the message once its copy is confirmed, as do the next two. An ordered message is
   * copied only to be parked. Safe from any thread.
   */
  void failed(Delivery delivery, Throwable cause) {
    Optional<Duration> inPlace =
        delivery.turn().isOrdered()
            ? retries.retryInPlace(delivery.message(), cause)
            : Optional.empty();
    if (inPlace.isEmpty()) {
      retries.handOff(delivery.message(), cause, new Original(delivery));
      return;
    }
    progress.retried.increment();
    progress.moved();
    delivery.turn().retryAfter(inPlace.get(), delivery.nextAttempt());
  }

  void requeueAsSuspect(Delivery delivery) {
    retries.requeueAsSuspect(delivery.message(), new Original(delivery));
  }

  void parkAsKiller(Delivery delivery) {
    retries.parkAsKiller(delivery.message(), new Original(delivery));
  }

  /** How many deliveries are held because their copies do not get through. */
  int stuckCopies() {
    stuck.keySet().removeIf(original -> !original.isHeld());
    return stuck.size();
  }

  Optional<String> copyProblem() {
    return stuckCopies() == 0 ? Optional.empty() : stuck.values().stream().findAny();
  }

  private final class Original implements Retries.Original {
    private final ConsumerChannel channel;
    private final long tag;
    private final Turn turn;

    Original(Delivery delivery) {
      channel = delivery.channel();
      tag = delivery.tag();
      turn = delivery.turn();
    }

    @Override
    public boolean isHeld() {
      return channel.isOpen();
    }

    @Override
    public int frameMax() {
      return channel.link().frameMax();
    }

    @Override
    public void onCopyFailed(String reason) {
      stuck.put(this, reason);
    }

    @Override
    public void onCopied(boolean parked) {
      stuck.remove(this);
      (parked ? progress.parked : progress.retried).increment();
      progress.moved();
      channel.finish(tag);
      channel.flush();
      turn.finish();
    }
  }
}
