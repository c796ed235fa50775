package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.ledger.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which process of the subject had each connection, and how that process ended. */
public final class Processes {
  /** How a process ended while the run went on. */
  public enum End {
    /** It ran until the run was over. */
    NONE,
    /** It was killed, or it crashed. */
    DIED,
    /** It was asked to stop first. */
    STOPPED
  }

  /** One start of an instance. */
  static final class Lifetime {
    final int number;
    End end = End.NONE;
    long endMicros;
    private boolean askedToStop;

    private Lifetime(int number) {
      this.number = number;
    }
  }

  /** Number 0 stands for any process that the ledger does not name. */
  private final List<Lifetime> all = new ArrayList<>(List.of(new Lifetime(0)));

  private final Map<Integer, Lifetime> byConnection = new HashMap<>();

  Processes(Events events) {
    Map<String, Lifetime> running = new HashMap<>();
    long runEndMicros = events.endMicros();
    for (Events.At<Event> each : events.all()) {
      if (each.event() instanceof Event.Started started) {
        Lifetime process = new Lifetime(all.size());
        all.add(process);
        running.put(started.instance(), process);
      } else if (each.event() instanceof Event.Connected connected) {
        byConnection.put(
            connected.connection(), running.getOrDefault(connected.instance(), numbered(0)));
      } else if (each.event() instanceof Event.Serving serving) {
        byConnection.put(
            serving.connection(), running.getOrDefault(serving.instance(), numbered(0)));
      } else if (each.event() instanceof Event.Draining draining) {
        running.getOrDefault(draining.instance(), numbered(0)).askedToStop = true;
      } else if (each.event() instanceof Event.Exited exited && each.micros() < runEndMicros) {
        Lifetime process = running.get(exited.instance());
        if (process != null) {
          process.end = process.askedToStop ? End.STOPPED : End.DIED;
          process.endMicros = each.micros();
        }
      }
    }
  }

  int count() {
    return all.size();
  }

  Lifetime numbered(int number) {
    return all.get(number);
  }

  Lifetime of(int connection) {
    return byConnection.getOrDefault(connection, numbered(0));
  }
}
