package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.FanOut;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The first reading of a ledger. It gathers whatever depends on earlier entries alone. */
public final class FirstPass implements Visitor {
  public final Events events = new Events();
  public final Tally tally = new Tally();
  public final FaultRecords faults = new FaultRecords(events);
  public final Shares shares = new Shares(events);

  /** The message that each instance's running process acknowledged last. */
  private final Map<String, int[]> lastAckByInstance = new HashMap<>();

  private final List<int[]> lastAckByConnection = new ArrayList<>();
  private final List<int[]> lastAcksBeforeSignals = new ArrayList<>();

  private long lastAckMicros;
  private boolean stopping;

  public static FirstPass over(Ledger ledger) {
    FirstPass pass = new FirstPass();
    ledger.replay(new FanOut(pass.events, pass.tally, pass.faults, pass.shares, pass));
    return pass;
  }

  /** From the last ack, or else from the start of the load, to the end of the run. */
  public long watchedMicros() {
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

    stopping |= event instanceof Event.Stopping;
    if (event instanceof Event.Connected connected) {
      int[] last = lastAckByInstance.computeIfAbsent(connected.instance(), name -> new int[] {-1});
      while (lastAckByConnection.size() <= connected.connection()) {
        lastAckByConnection.add(last);
      }
      lastAckByConnection.set(connected.connection(), last);
    } else if (event instanceof Event.Exited exited) {
      int[] last = lastAckByInstance.remove(exited.instance());
      if (last != null && exited.code() > EvidenceQuality.SIGNALLED) {
        lastAcksBeforeSignals.add(last);
      }
    }
  }

  @Override
  public void answered(long at, int id, Answer answer) {

    if ((answer == Answer.RETURNED || answer == Answer.NO_EXCHANGE) && !faults.queueAway()) {
      tally.routeRemoved(id);
    }
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {

    if (how.acknowledges() && !stopping) {
      lastAckMicros = at;
    }
    if (how.acknowledges()
        && connection < lastAckByConnection.size()
        && tally.kind(id) == MessageKind.OK) {
      lastAckByConnection.get(connection)[0] = id;
    }
  }
}
