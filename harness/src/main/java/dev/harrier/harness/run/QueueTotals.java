package dev.harrier.harness.run;

import dev.harrier.harness.stack.QueueState;
import dev.harrier.harness.topology.QueueRole;
import dev.harrier.reports.format.Words;
import java.util.Locale;

/**
 * What the subject's queues hold at one moment.
 *
 * @param where a sentence for each queue in which messages wait
 */
record QueueTotals(long work, long delayed, long parked, String where) {
  static final QueueTotals NONE = new QueueTotals(0, 0, 0, "");

  /** For a queue that is not a stream. */
  static QueueTotals of(QueueState queue, QueueRole role) {
    String where =
        String.format(
            Locale.ROOT,
            "%s held %,d ready, %,d unacknowledged%s and %,d on the way to its dead-letter queue.",
            queue.name(),
            queue.ready(),
            queue.unacknowledged(),
            queue.delayed() == 0 ? "" : ", " + Words.number(queue.delayed()) + " delayed",
            queue.pendingDeadLetters());
    return switch (role) {
      case WORK -> new QueueTotals(queue.total() - queue.delayed(), queue.delayed(), 0, where);
      case DELAY -> new QueueTotals(0, queue.total(), 0, where);
      case PARKING -> new QueueTotals(0, 0, queue.total(), "");
      case OUTPUT -> NONE;
    };
  }

  /** A stream keeps what was consumed, so only the wire tells what is left to do. */
  static QueueTotals ofStream(String name, long unfinished) {
    return unfinished == 0
        ? NONE
        : new QueueTotals(
            unfinished, 0, 0, name + " held " + Words.number(unfinished) + " never acknowledged.");
  }

  long waiting() {
    return work + delayed;
  }

  QueueTotals plus(QueueTotals other) {
    return new QueueTotals(
        work + other.work,
        delayed + other.delayed,
        parked + other.parked,
        (where + " " + other.where).strip());
  }
}
