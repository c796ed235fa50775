package dev.harrier.consumer.internal.outbox;

import dev.harrier.consumer.Receipt;
import dev.harrier.consumer.internal.outbox.OutboxTable.Candidate;
import dev.harrier.consumer.internal.outbox.OutboxTable.Failure;
import dev.harrier.consumer.internal.support.Deadline;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/**
 * One transaction of a relay: it locks the outbox, reads a batch, publishes it, and deletes what
 * the broker confirmed.
 *
 * <p>The lock only keeps relays from publishing the same rows. Order does not rest on it: a row is
 * published only after each earlier row of its key was deleted, or confirmed in this round. So a
 * relay that loses its lock unawares can cause duplicates, and nothing worse.
 */
final class Round {
  /** How long a round may go on starting publishes, as it does for a key with many rows. */
  static final Duration LONGEST_START = Duration.ofMillis(500);

  private static final int MOST_READY = 1000;
  private static final int MOST_RETRIES = 200;
  private static final long MOST_BYTES = 4L << 20;
  private static final long FIRST_RETRY_MILLIS = 250;
  private static final long LONGEST_RETRY_MILLIS = 30_000;

  private final Function<Row, CompletableFuture<Receipt>> publisher;
  private final List<Long> confirmed = new ArrayList<>();
  private final List<Failure> failed = new ArrayList<>();

  private record Ended(Row row, Receipt receipt) {}

  /** Each of the publisher's futures must complete in a bounded time, and never exceptionally. */
  Round(Function<Row, CompletableFuture<Receipt>> publisher) {
    this.publisher = publisher;
  }

  /** Returns false if another relay has the lock. */
  boolean run(OutboxTable table) throws SQLException {
    if (!table.tryLock()) {
      return false;
    }
    List<Candidate> ready = table.ready(MOST_READY);
    List<Long> ids = new ArrayList<>(firstThatFit(ready));
    ids.addAll(firstThatFit(table.dueAgain(MOST_RETRIES)));
    publish(table.load(ids));
    table.delete(confirmed);
    table.postpone(failed);
    table.hold(ready.stream().filter(Candidate::blocked).map(Candidate::id).toList());
    return true;
  }

  /** The unblocked rows, up to the one that fills the memory allowed. */
  private static List<Long> firstThatFit(List<Candidate> candidates) {
    List<Long> ids = new ArrayList<>();
    long bytes = 0;
    for (Candidate candidate : candidates) {
      if (!candidate.blocked() && bytes < MOST_BYTES) {
        ids.add(candidate.id());
        bytes += candidate.bytes();
      }
    }
    return ids;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The receipt arrives through the queue.
  private void publish(List<Row> rows) {
    PublishOrder order = new PublishOrder(rows);
    BlockingQueue<Ended> receipts = new LinkedBlockingQueue<>();
    Deadline lastStart = Deadline.after(LONGEST_START);
    int inFlight = 0;
    boolean mayStart = true;
    while (true) {
      Row row = mayStart ? order.next() : null;
      if (row != null) {
        publisher.apply(row).thenAccept(receipt -> receipts.add(new Ended(row, receipt)));
        inFlight++;
      } else if (inFlight > 0) {
        Ended ended = take(receipts);
        inFlight--;
        note(ended.row(), ended.receipt());
        order.ended(ended.row(), ended.receipt().isConfirmed());
        mayStart = !lastStart.passed();
      } else {
        return;
      }
    }
  }

  private void note(Row row, Receipt receipt) {
    if (receipt.isConfirmed()) {
      confirmed.add(row.id());
    } else {
      long wait = Math.min(LONGEST_RETRY_MILLIS, FIRST_RETRY_MILLIS << Math.min(row.failures(), 7));
      failed.add(new Failure(row.id(), Duration.ofMillis(wait), receipt.reason()));
    }
  }

  private static Ended take(BlockingQueue<Ended> receipts) {
    try {
      return receipts.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the relay was interrupted", e);
    }
  }
}
