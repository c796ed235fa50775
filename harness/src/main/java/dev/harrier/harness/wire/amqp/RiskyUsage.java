package dev.harrier.harness.wire.amqp;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Event.Habit;
import dev.harrier.harness.ledger.Recorder;
import java.util.EnumSet;
import java.util.Set;

/** Records each risky habit of one connection, once. Confined to the relay's thread. */
final class RiskyUsage {
  private final int connection;
  private final Recorder recorder;
  private final Set<Habit> reported = EnumSet.noneOf(Habit.class);
  private boolean published;
  private boolean consumed;

  RiskyUsage(int connection, Recorder recorder) {
    this.connection = connection;
    this.recorder = recorder;
  }

  boolean published() {
    return published;
  }

  /** Takes the start of a publish, and tells whether its message could show a new habit. */
  boolean publishing(boolean withConfirms) {
    published = true;
    return (!withConfirms && !reported.contains(Habit.PUBLISH_WITHOUT_CONFIRMS))
        || (consumed && !reported.contains(Habit.SHARED_CONNECTION));
  }

  /** Only for a message with one of the run's ids: control traffic needs no such care. */
  void publishedWork(boolean withConfirms) {
    if (!withConfirms) {
      observe(Habit.PUBLISH_WITHOUT_CONFIRMS, "published on a channel that is not in confirm mode");
    }
    if (consumed) {
      observe(Habit.SHARED_CONNECTION, "published and consumed on one connection");
    }
  }

  void consuming() {
    consumed = true;
  }

  void settledUnknown(long tag) {
    observe(Habit.UNKNOWN_ACK, "settled delivery tag " + tag + ", which was not outstanding");
  }

  void closedWhileSubscribed(long outstanding) {
    observe(
        Habit.CLOSE_WITHOUT_CANCEL,
        "closed while subscribed, with " + outstanding + " unacknowledged");
  }

  private void observe(Habit habit, String detail) {
    if (reported.add(habit)) {
      recorder.event(new Event.Observed(connection, habit, detail));
    }
  }
}
