package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.FanOut;
import dev.harrier.harness.ledger.Header;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The first reading of a ledger. It gathers whatever depends on earlier entries alone. */
public final class FirstPass implements Visitor {
  /** An exit code above this tells of death by a signal. */
  private static final int SIGNALLED = 128;

  private static final int KILLED = SIGNALLED + 9;

  public final Events events = new Events();
  public final Tally tally;
  public final FaultRecords faults = new FaultRecords(events);
  public final Shares shares = new Shares(events);

  /** The message that each instance's running process acknowledged last. */
  private final Map<String, int[]> lastAckByInstance = new HashMap<>();

  private final List<int[]> lastAckByConnection = new ArrayList<>();
  private final List<int[]> lastAcksBeforeSignals = new ArrayList<>();

  private long lastAckMicros;
  private boolean stopping;

  private FirstPass(Header header) {
    tally = new Tally(header.exactlyOnce(), events);
  }

  public static FirstPass over(Ledger ledger) {
    FirstPass pass = new FirstPass(ledger.header());
    ledger.replay(new FanOut(pass.events, pass.tally, pass.faults, pass.shares, pass));
    pass.tally.effects().stream()
        .filter(each -> each.read != null && !each.read.survivesKill())
        .forEach(each -> each.mayLackRecords = pass.endedUnflushed(each));
    return pass;
  }

  /** From the last ack, or else from the start of the load, to the end of the run. */
  public long watchedMicros() {
    return events.endMicros() - Math.max(lastAckMicros, events.loadStartMicros());
  }

  /**
   * SIGKILL flushes nothing. Another signal may or may not: a log that shows the last message that
   * its process acknowledged was flushed to its end. The relay may record that ack after the exit.
   */
  private boolean endedUnflushed(EffectRecord effect) {
    return events.of(Event.Exited.class).anyMatch(exit -> exit.code() == KILLED)
        || lastAcksBeforeSignals.stream()
            .anyMatch(last -> last[0] >= 0 && effect.count(last[0]) == 0);
  }

  @Override
  public void event(long at, Event event) {

    stopping |= event instanceof Event.Stopping;
    if (event instanceof Event.Connected connected) {
      connected(connected.connection(), connected.instance());
    } else if (event instanceof Event.Serving serving) {
      connected(serving.connection(), serving.instance());
    } else if (event instanceof Event.Exited exited) {
      int[] last = lastAckByInstance.remove(exited.instance());
      if (last != null && exited.code() > SIGNALLED) {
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

  private void connected(int connection, String instance) {
    int[] last = lastAckByInstance.computeIfAbsent(instance, name -> new int[] {-1});
    while (lastAckByConnection.size() <= connection) {
      lastAckByConnection.add(last);
    }
    lastAckByConnection.set(connection, last);
  }
}
