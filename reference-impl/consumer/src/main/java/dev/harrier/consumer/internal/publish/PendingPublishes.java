package dev.harrier.consumer.internal.publish;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.Confirms;
import dev.harrier.consumer.Receipt;
import dev.harrier.consumer.internal.support.Backoff;
import dev.harrier.consumer.internal.support.Deadline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of one publisher's pending messages, with no I/O. Thread-safe.
 *
 * <p>Each is waiting or in flight on the present channel, and ends exactly once. Calls carry their
 * channel's epoch, so that a replaced channel's late callbacks change nothing.
 */
final class PendingPublishes {
  private final Confirms confirms;
  private final BiConsumer<PendingPublish, Receipt> onEnd;
  private final Deque<PendingPublish> waiting = new ArrayDeque<>();
  private final NavigableMap<Long, PendingPublish> inFlight = new TreeMap<>();
  private final Backoff backoff = new Backoff();
  private Deadline pausedUntil = Deadline.now();
  private Deadline confirmBy = Deadline.now();
  private long epoch;
  private long nextSequence = 1;

  PendingPublishes(Confirms confirms, BiConsumer<PendingPublish, Receipt> onEnd) {
    this.confirms = confirms;
    this.onEnd = onEnd;
  }

  synchronized void add(PendingPublish publish) {
    waiting.add(publish);
  }

  synchronized long epoch() {
    return epoch;
  }

  synchronized boolean hasWorkDue() {
    return !waiting.isEmpty() && pausedUntil.passed();
  }

  synchronized boolean hasInFlight() {
    return !inFlight.isEmpty();
  }

  /** While confirms keep coming the link is only slow, and resending would slow it further. */
  synchronized boolean isConfirmOverdue() {
    return !inFlight.isEmpty() && confirmBy.passed();
  }

  synchronized void restartWaitForConfirms() {
    confirmBy = Deadline.after(confirms.resendAfter());
  }

  /** Moves what may be sent now into flight. The caller must send all of it, in order. */
  synchronized List<PendingPublish> take(long from) {
    List<PendingPublish> batch = new ArrayList<>();
    if (from != epoch || !pausedUntil.passed() || (confirms.batched() && !inFlight.isEmpty())) {
      return batch;
    }
    if (inFlight.isEmpty()) {
      restartWaitForConfirms();
    }
    while (!waiting.isEmpty()) {
      // A message that may have caused a channel error is sent alone, to find out whether it did.
      if (!inFlight.isEmpty()
          && (waiting.getFirst().sendAlone || inFlight.firstEntry().getValue().sendAlone)) {
        break;
      }
      PendingPublish publish = waiting.removeFirst();
      publish.returnedFor = null;

      inFlight.put(nextSequence++, publish);
      batch.add(publish);
    }
    return batch;
  }

  /** A return precedes its confirm and carries no sequence number, so content identifies it. */
  synchronized void returned(long from, @Nullable String id, byte[] body, String reason) {
    if (from == epoch) {
      inFlight.values().stream()
          .filter(p -> p.returnedFor == null && p.id().equals(requireNonNullElse(id, "")))
          .filter(p -> Arrays.equals(p.message.body(), body))
          .findFirst()
          .ifPresent(p -> p.returnedFor = reason);
    }
  }

  synchronized void acked(long from, long sequence, boolean multiple) {
    for (PendingPublish publish : removeInFlight(from, sequence, multiple)) {
      String returnedFor = publish.returnedFor;
      end(publish, returnedFor == null ? publish.confirmed() : publish.failed(returnedFor));
      backoff.reset();
    }
  }

  synchronized void nacked(long from, long sequence, boolean multiple) {
    String problem = "the broker nacked it, as it does when a queue is full";
    List<PendingPublish> nacked = removeInFlight(from, sequence, multiple);
    for (PendingPublish publish : nacked) {
      if (publish.endsOnNack) {
        publish.maybeEnqueued = true; // Another of its queues may have taken it.
        end(publish, publish.failed(problem));
      }
    }
    resend(nacked, problem);
  }

  /**
   * Ends the epoch, and queues what was in flight to be sent again.
   *
   * @param overAMessage whether one of those messages caused the loss
   */
  synchronized void channelLost(long from, String reason, boolean overAMessage) {
    if (from != epoch) {
      return;
    }
    List<PendingPublish> lost = removeInFlight(from, Long.MAX_VALUE, true);
    epoch++;
    nextSequence = 1;
    if (overAMessage && lost.size() == 1) {
      end(lost.get(0), lost.get(0).failed(reason));
      backoff.reset();
    } else {
      lost.forEach(publish -> publish.sendAlone |= overAMessage);
      resend(lost, reason);
    }
  }

  synchronized void pause() {
    if (pausedUntil.passed()) {
      pausedUntil = Deadline.after(backoff.next());
    }
  }

  synchronized void failWaiting(String reason) {
    waiting.forEach(publish -> end(publish, publish.failed(reason)));
    waiting.clear();
  }

  /** Ends what is past its deadline. An entry in flight keeps its place for its late confirm. */
  synchronized void expire(Supplier<String> obstacle) {
    for (PendingPublish publish : inFlight.values()) {
      if (!publish.ended && publish.deadline.passed()) {
        publish.maybeEnqueued = true;
        end(publish, publish.failed("no confirm came before the deadline. " + obstacle.get()));
      }
    }
    for (PendingPublish publish : waiting) {
      if (publish.deadline.passed()) {
        String problem = publish.lastProblem.isEmpty() ? "it was never sent" : publish.lastProblem;
        end(publish, publish.failed(problem + ". " + obstacle.get()));
      }
    }
    waiting.removeIf(publish -> publish.ended);
  }

  private List<PendingPublish> removeInFlight(long from, long sequence, boolean multiple) {
    if (from != epoch) {
      return List.of();
    }
    Map<Long, PendingPublish> range =
        inFlight.subMap(multiple ? 0 : sequence, true, sequence, true);
    List<PendingPublish> removed = new ArrayList<>(range.values());
    range.clear();
    restartWaitForConfirms();
    return removed;
  }

  private void resend(List<PendingPublish> publishes, String problem) {
    for (int i = publishes.size() - 1; i >= 0; i--) {
      PendingPublish publish = publishes.get(i);
      if (!publish.ended) {
        publish.maybeEnqueued = true;
        publish.lastProblem = problem;
        waiting.addFirst(publish);
        pause();
      }
    }
  }

  private void end(PendingPublish publish, Receipt receipt) {
    if (!publish.ended) {
      publish.ended = true;
      onEnd.accept(publish, new Receipt(receipt.id(), receipt.status(), receipt.reason().strip()));
    }
  }
}
