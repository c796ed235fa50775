package dev.harrier.consumer.internal.work;

import dev.harrier.consumer.internal.retry.MessageCopies;
import dev.harrier.consumer.internal.support.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

/**
 * Deliveries that keep coming back unsettled. One of them may be what kills the process, and each
 * death counts against the delivery limit of all that the process holds. So a suspect waits here
 * until it is the only message that its channel holds. Thread-safe.
 *
 * <p>A high count does not show that a message is the cause, since a message shares the counts of
 * those it was held with. So it is first replaced with a marked copy, whose count starts again and
 * which is a suspect from the start. Only a marked copy that keeps coming back is parked.
 */
public final class Suspects {
  /** One return is what any crash or lost connection causes, and slows nothing down. */
  private static final int RETURNS_TO_SUSPECT = 2;

  private static final int RETURNS_TO_MARK = 4;
  private static final int RETURNS_OF_MARKED_TO_PARK = 2;

  /**
   * Other consumers may still be handing suspects back, and a prefetch above 1 would take several
   * and raise their counts again.
   */
  private static final Duration ONE_AT_A_TIME_FOR = Duration.ofSeconds(1);

  private final Deque<Delivery> waiting = new ConcurrentLinkedDeque<>();
  private final Consumer<Delivery> workers;
  private final OutcomeRecorder recorder;
  private final Runnable onSuspect;
  private volatile boolean expected;
  private volatile Deadline oneAtATimeUntil = Deadline.now();

  Suspects(Consumer<Delivery> workers, OutcomeRecorder recorder, Runnable onSuspect) {
    this.workers = workers;
    this.recorder = recorder;
    this.onSuspect = onSuspect;
  }

  /** Says whether the next delivery may be a suspect, as the head of an unseen backlog may. */
  public void expect(boolean possible) {
    expected = possible;
  }

  /** Whether messages should be taken one at a time. */
  public boolean areExpected() {
    return expected || !oneAtATimeUntil.passed();
  }

  public boolean areWaiting() {
    return !waiting.isEmpty();
  }

  /** Keeps the delivery if it is a suspect. */
  boolean offer(Delivery delivery) {
    boolean suspect =
        isMarked(delivery) || MessageCopies.returns(delivery.message()) >= RETURNS_TO_SUSPECT;
    if (expected != suspect) {
      expected = suspect;
    }
    if (suspect) {
      oneAtATimeUntil = Deadline.after(ONE_AT_A_TIME_FOR);
      waiting.add(delivery);
      onSuspect.run();
    }
    return suspect;
  }

  /**
   * Hands back all but the first, and starts that one if nothing else is under way. The channel's
   * subscription must have ended, or have a prefetch of 1. Called by the consumer's thread.
   */
  public void isolate(ConsumerChannel channel, boolean canCopy) throws IOException {
    waiting.removeIf(delivery -> !delivery.isHeld());
    Delivery first = waiting.poll();
    if (first == null) {
      return;
    }
    for (Delivery other = waiting.poll(); other != null; other = waiting.poll()) {
      if (canCopy && isMarked(other)) {
        recorder.requeueAsSuspect(other); // A return would count toward parking it.
      } else {
        channel.handBack(other.tag());
      }
    }
    if (channel.unfinished() - recorder.stuckCopies() > 1) {
      waiting.addFirst(first);
      return;
    }
    channel.releaseAcks();
    channel.roundTrip();
    expected = true; // Those that were handed back are next in the queue.
    start(first, canCopy);
  }

  private void start(Delivery suspect, boolean canCopy) {
    boolean marked = isMarked(suspect);
    if (!canCopy
        || MessageCopies.returns(suspect.message())
            < (marked ? RETURNS_OF_MARKED_TO_PARK : RETURNS_TO_MARK)) {
      workers.accept(suspect);
    } else if (marked && !recorder.progress.wasDisrupted()) {
      recorder.parkAsKiller(suspect);
    } else {
      recorder.requeueAsSuspect(suspect);
    }
  }

  /** Leaves those that wait to return when their channel closes. */
  public void skipWaiting() {
    for (Delivery each = waiting.poll(); each != null; each = waiting.poll()) {
      each.channel().skip(each.tag());
    }
  }

  private static boolean isMarked(Delivery delivery) {
    return MessageCopies.isMarkedSuspect(delivery.channel().queue(), delivery.message());
  }
}
