package dev.harrier.consumer.internal.retry;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.Destination;
import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.Outgoing;
import dev.harrier.consumer.Retry;
import dev.harrier.consumer.internal.publish.Publishers;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Causes;
import dev.harrier.consumer.internal.topology.SideQueues;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends one queue's failed messages to their next tier. Thread-safe, and never blocks. */
public final class Retries {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);

  /** The prefetch already bounds the copies in flight, so this window is never full. */
  private static final Confirms CONFIRMS =
      Confirms.async(1_000_000)
          .withResendAfter(Duration.ofSeconds(4))
          .withDeadline(Duration.ofSeconds(6));

  private final String queue;
  private final Retry retry;
  private final Publishers publishers;
  private final Runnable redeclare;

  /** The delivery that failed. */
  public interface Original {
    /** Whether it can still be acknowledged. If not, the broker will deliver it again. */
    boolean isHeld();

    /** The frame size of its connection. */
    int frameMax();

    /** Its copy did not get through, and will be sent again. */
    void onCopyFailed(String reason);

    /** Its copy is confirmed and routed, so it may go. */
    void onCopied(boolean parked);
  }

  /** {@code redeclare} asks for the delay and parking queues to be declared again. */
  public Retries(String queue, Retry retry, Publishers publishers, Runnable redeclare) {
    this.queue = queue;
    this.retry = retry;
    this.publishers = publishers;
    this.redeclare = redeclare;
  }

  public void handOff(Message message, Throwable cause, Original original) {
    Outgoing copy = MessageCopies.afterFailure(queue, message, cause);
    boolean fits = FrameLimit.fits(copy, original.frameMax());
    Optional<Duration> delay = fits ? delayAfter(message, cause) : Optional.empty();
    if (delay.isEmpty()) {
      logParking(message, cause);
      // Only a parked copy is packed: another consumer of the work queue might not unpack it.
      send(
          fits ? copy : FrameLimit.pack(copy, original.frameMax()),
          SideQueues.parked(queue),
          original,
          new Backoff());
      return;
    }
    String target = delay.get().isZero() ? queue : SideQueues.delay(queue, delay.get());
    LOG.warn(
        "Attempt {} at message {} failed, and it goes to {}: {}",
        message.attempt(),
        message.id(),
        target,
        Causes.describe(cause));
    send(copy, target, original, new Backoff());
  }

  /**
   * For a message that must keep its place: how long it waits, unacknowledged, for its next
   * attempt. With none left, {@link #handOff} parks it.
   */
  public Optional<Duration> retryInPlace(Message message, Throwable cause) {
    Optional<Duration> delay = delayAfter(message, cause);
    delay.ifPresent(
        wait ->
            LOG.warn(
                "Attempt {} at message {} failed, and its key waits {} ms for the next: {}",
                message.attempt(),
                message.id(),
                wait.toMillis(),
                Causes.describe(cause)));
    return delay;
  }

  private Optional<Duration> delayAfter(Message message, Throwable cause) {
    return Causes.include(cause, DoNotRetryException.class)
        ? Optional.empty()
        : retry.delayAfter(message.attempt());
  }

  /**
   * Replaces a message that keeps coming back with a marked copy, whose delivery count starts
   * again. It uses no retry.
   */
  public void requeueAsSuspect(Message message, Original original) {
    Outgoing copy = MessageCopies.asSuspect(queue, message);
    if (FrameLimit.fits(copy, original.frameMax())) {
      LOG.warn(
          "Message {} keeps coming back unsettled, and goes to the back of {}",
          message.id(),
          queue);
      send(copy, queue, original, new Backoff());
    } else {
      parkAsKiller(message, original);
    }
  }

  public void parkAsKiller(Message message, Original original) {
    handOff(message, killerCause(), original);
  }

  /** What a message that may kill the process is parked with. */
  public static DoNotRetryException killerCause() {
    return new DoNotRetryException(
        "it kept coming back unsettled, even when handled alone: its handler may kill the process, or outlast the broker's consumer timeout");
  }

  private void logParking(Message message, Throwable cause) {
    String line = "Parking message {} from {} after attempt {}";
    try {
      LOG.error(line, message.id(), queue, message.attempt(), cause);
    } catch (Throwable unprintable) {
      LOG.error(line, message.id(), queue, message.attempt());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A receipt never completes exceptionally.
  private void send(Outgoing copy, String target, Original original, Backoff backoff) {
    if (!original.isHeld()) {
      return;
    }
    publishers
        .get(Destination.queue(target), CONFIRMS)
        .publishAsItIs(copy)
        .thenAccept(
            receipt -> {
              if (receipt.isConfirmed()) {
                original.onCopied(target.equals(SideQueues.parked(queue)));
                return;
              }
              LOG.warn(
                  "Message {} is kept, as its copy did not reach {}: {}",
                  receipt.id(),
                  target,
                  receipt.reason());
              original.onCopyFailed(
                  "cannot copy a failed message to " + target + ": " + receipt.reason());
              redeclare.run();
              CompletableFuture.delayedExecutor(
                      backoff.next().toMillis(), MILLISECONDS, Runnable::run)
                  .execute(() -> send(copy, fallbackFor(target), original, backoff));
            });
  }

  /** A full work queue makes room only as its consumers do, so waiting for it could deadlock. */
  private String fallbackFor(String target) {
    return target.equals(queue) ? SideQueues.delay(queue, retry.firstDelay()) : target;
  }
}
