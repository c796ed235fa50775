package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.BitSet;

/**
 * The second pass. Only the whole ledger tells which ack made a message done, so everything that
 * involves time is measured here.
 */
final class Timing implements Visitor {
  private final Tally tally;
  private final long startMicros;
  private final Schedule schedule = new Schedule();
  private final BitSet scheduled = new BitSet();
  private final BitSet confirmed = new BitSet();

  /** Eight ids to a row. */
  private final Rows acks = new Rows();

  private final IntervalLog done;
  private final IntervalLog confirms;
  private final Buckets buckets;
  private final Phases phases;
  private long completed;
  private long lastDoneMicros;
  private long healthyWaiting;
  private long gapStartMicros;
  private long longestGapMicros;

  Timing(FirstPass first, long startedEpochMillis) {
    tally = first.tally;
    startMicros = first.events.loadStartMicros();
    long endMicros = first.events.endMicros();
    long loadEpochMillis = startedEpochMillis + startMicros / 1000;
    done = new IntervalLog("From scheduled send until done", loadEpochMillis);
    confirms = new IntervalLog("From scheduled send until confirmed", loadEpochMillis);
    buckets = new Buckets(startMicros, endMicros);
    phases = new Phases(first.strikes.all(), startMicros, endMicros);
  }

  @Override
  public void event(long at, Event event) {
    if (event instanceof Event.Depth depth) {
      buckets.depth(at, depth);
    }
  }

  @Override
  public void sent(long at, int id, Kind kind, long due) {
    buckets.offer(due);
    if (!scheduled.get(id)) {
      scheduled.set(id);
      schedule.put(id, due);
      if (kind == Kind.OK && tally.finishingAck(id) > 0 && healthyWaiting++ == 0) {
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
    if (!how.acknowledges() || !scheduled.get(id) || !isFinishingAck(id)) {
      return;
    }
    completed++;
    lastDoneMicros = at;
    buckets.complete(at);
    phases.complete(at);
    if (how == Settlement.ACKED) {
      long latency = schedule.microsSince(id, at);
      done.record(at - startMicros, latency);
      buckets.time(at, latency);
      phases.time(at - latency, latency);
    }
    if (tally.kind(id) == Kind.OK) {
      healthyWaiting--;
      longestGapMicros = Math.max(longestGapMicros, at - gapStartMicros);
      gapStartMicros = at;
    }
  }

  /** Counts the ack. */
  private boolean isFinishingAck(int id) {
    long row = acks.get(id >> 3);
    acks.set(id >> 3, Rows.plus(row, id & 7, 1));
    return Rows.cell(row, id & 7) + 1 == tally.finishingAck(id);
  }

  IntervalLog done() {
    return done;
  }

  IntervalLog confirms() {
    return confirms;
  }

  Buckets buckets() {
    return buckets;
  }

  Phases phases() {
    return phases;
  }

  /** The longest time in which healthy messages waited and none was done. */
  long longestGapMicros() {
    return longestGapMicros;
  }

  double throughputPerSecond() {
    return lastDoneMicros > startMicros ? completed * 1e6 / (lastDoneMicros - startMicros) : 0;
  }
}
