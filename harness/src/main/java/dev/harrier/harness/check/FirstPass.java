package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Hands each entry to the visitors that need nothing but the entries before it. */
final class FirstPass implements Visitor {
  final Events events = new Events();
  final Tally tally = new Tally();
  final Strikes strikes = new Strikes(events);
  final Shares shares = new Shares(events);

  /** The message that each instance's running process acknowledged last. */
  private final Map<String, int[]> lastAckByInstance = new HashMap<>();

  private final List<int[]> lastAckByConnection = new ArrayList<>();
  private final List<int[]> lastAcksBeforeSignals = new ArrayList<>();

  private long lastAckMicros;
  private boolean stopping;

  /** From the last ack, or else from the start of the load, to the end of the run. */
  long watchedMicros() {
    return events.endMicros() - Math.max(lastAckMicros, events.loadStartMicros());
  }

  /**
   * For each process that a signal ended, the message that it acknowledged last. The relay may
   * record that ack after the exit.
   */
  IntStream lastAcksBeforeSignals() {
    return lastAcksBeforeSignals.stream().mapToInt(last -> last[0]).filter(id -> id >= 0);
  }

  @Override
  public void event(long at, Event event) {
    events.event(at, event);
    strikes.event(at, event);
    shares.event(at, event);
    stopping |= event instanceof Event.Stopping;
    if (event instanceof Event.Connected connected) {
      int[] last = lastAckByInstance.computeIfAbsent(connected.instance(), name -> new int[] {-1});
      while (lastAckByConnection.size() <= connected.connection()) {
        lastAckByConnection.add(last);
      }
      lastAckByConnection.set(connected.connection(), last);
    } else if (event instanceof Event.Exited exited) {
      int[] last = lastAckByInstance.remove(exited.instance());
      if (last != null && exited.code() > Trust.SIGNALLED) {
        lastAcksBeforeSignals.add(last);
      }
    }
  }

  @Override
  public void sent(long at, int id, Kind kind, long scheduled) {
    tally.sent(at, id, kind, scheduled);
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    tally.answered(at, id, answer);
    strikes.answered(at, id, answer);
    if ((answer == Answer.RETURNED || answer == Answer.NO_EXCHANGE) && !strikes.queueAway()) {
      tally.routeRemoved(id);
    }
  }

  @Override
  public void delivered(long at, int id, int connection, boolean redelivered) {
    tally.delivered(at, id, connection, redelivered);
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    tally.settled(at, id, connection, how, deliveredAt);
    strikes.settled(at, id, connection, how, deliveredAt);
    shares.settled(at, id, connection, how, deliveredAt);
    if (how.acknowledges() && !stopping) {
      lastAckMicros = at;
    }
    if (how.acknowledges()
        && connection < lastAckByConnection.size()
        && tally.kind(id) == Kind.OK) {
      lastAckByConnection.get(connection)[0] = id;
    }
  }

  @Override
  public void effect(long at, int id, long count) {
    tally.effect(at, id, count);
  }

  @Override
  public void found(long at, int id, int queue, Place place) {
    tally.found(at, id, queue, place);
  }
}
