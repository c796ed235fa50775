package dev.harrier.harness.check.timeline;

import dev.harrier.harness.check.replay.FirstPass;
import dev.harrier.harness.check.replay.Rows;
import dev.harrier.harness.check.replay.Tally;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import dev.harrier.reports.summary.Hop;
import java.util.BitSet;
import java.util.List;

/**
 * The second pass. Only the whole ledger tells which ack made a message done, so everything that
 * involves time is measured here.
 */
public final class Timing implements Visitor {
  /**
   * The precision of every histogram. They share it, so a part's maximum never exceeds the run's.
   */
  static final int DIGITS = 3;

  private final Tally tally;
  private final boolean effectsRead;
  private final long startMicros;
  private final SendTimes schedule = new SendTimes();
  private final BitSet scheduled = new BitSet();
  private final BitSet confirmed = new BitSet();

  /** How many acks each id has had so far, packed eight ids to a row. */
  private final Rows acks = new Rows();

  private final IntervalLog done;
  private final IntervalLog confirms;
  private final Buckets buckets;
  private final Phases phases;
  private final HopTimes hops;
  private long completed;
  private long lastDoneMicros;
  private long healthyWaiting;
  private long gapStartMicros;
  private long longestGapMicros;

  public Timing(FirstPass first, long startedEpochMillis) {
    tally = first.tally;
    effectsRead = first.events.has(Event.EffectsRead.class);
    startMicros = first.events.loadStartMicros();
    long endMicros = first.events.endMicros();
    long loadEpochMillis = startedEpochMillis + startMicros / 1000;
    done = new IntervalLog("From scheduled send until done", loadEpochMillis);
    confirms = new IntervalLog("From scheduled send until confirmed", loadEpochMillis);
    hops = new HopTimes(first.events);
    buckets = new Buckets(startMicros, endMicros);
    phases = new Phases(first.faults.all(), startMicros, endMicros);
  }

  @Override
  public void event(long at, Event event) {
    if (event instanceof Event.Depth depth) {
      buckets.depth(at, depth);
    }
  }

  @Override
  public void sent(long at, int id, MessageKind kind, long due) {
    buckets.offer(due);
    phases.offer(due);
    if (!scheduled.get(id)) {
      scheduled.set(id);
      schedule.put(id, due);
      if (kind == MessageKind.OK && finishingAck(id) > 0 && healthyWaiting++ == 0) {
        gapStartMicros = at;
      }
    }
  }

  @Override
  public void answered(long at, int id, Answer answer) {
    if (answer == Answer.CONFIRMED && scheduled.get(id) && !confirmed.get(id)) {
      confirmed.set(id);
      confirms.record(at - startMicros, schedule.microsSince(id, at));
    }
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    if (hops.any() && how == Settlement.ACKED && scheduled.get(id)) {
      hops.acked(id, connection, at - deliveredAt, schedule.microsSince(id, at));
    }
    if (!how.acknowledges() || !scheduled.get(id) || !isFinishingAck(id)) {
      return;
    }
    completed++;
    lastDoneMicros = at;
    buckets.complete(at);
    long latency = schedule.microsSince(id, at);
    boolean timed = how == Settlement.ACKED;
    phases.complete(at, latency, tally.kind(id) == MessageKind.OK, timed);
    if (timed) {
      done.record(at - startMicros, latency);
      buckets.time(at, latency);
    }
    if (tally.kind(id) == MessageKind.OK) {
      healthyWaiting--;
      longestGapMicros = Math.max(longestGapMicros, at - gapStartMicros);
      gapStartMicros = at;
    }
  }

  /** A run that ended before its effects were read has only the acks to show what was done. */
  private int finishingAck(int id) {
    return effectsRead ? tally.finishingAck(id) : 1;
  }

  /** Whether some message counts as done on its ack alone. */
  public boolean restsOnAcks() {
    return !effectsRead && completed > 0;
  }

  /** Counts one more ack of the message, and tells whether this is the one that made it done. */
  private boolean isFinishingAck(int id) {
    long row = acks.get(id >> 3);
    acks.set(id >> 3, Rows.plus(row, id & 7, 1));
    return Rows.cell(row, id & 7) + 1 == finishingAck(id);
  }

  public IntervalLog done() {
    return done;
  }

  public IntervalLog confirms() {
    return confirms;
  }

  public List<Hop> hops() {
    return hops.summarise();
  }

  public Buckets buckets() {
    return buckets;
  }

  public Phases phases() {
    return phases;
  }

  /** The longest time in which healthy messages waited and none was done. */
  public long longestGapMicros() {
    return longestGapMicros;
  }

  public double throughputPerSecond() {
    return lastDoneMicros > startMicros ? completed * 1e6 / (lastDoneMicros - startMicros) : 0;
  }
}
