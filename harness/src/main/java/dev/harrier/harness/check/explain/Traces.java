package dev.harrier.harness.check.explain;

import dev.harrier.harness.check.explain.Trace.Step;
import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.Fates;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.check.replay.Rows;
import dev.harrier.harness.check.replay.Tally;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.harness.ledger.Visitor;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows every offending message through the ledger. There may be millions, so each has one {@code
 * long}: a byte of steps, a byte for its last settlement, two for the process that made it, and
 * four for when, in milliseconds.
 */
@SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
public final class Traces implements Visitor {
  /**
   * A process that ends within this time of an ack may have cut that message's handler short, even
   * if later messages took effect.
   */
  private static final long WORK_IN_FLIGHT_MICROS = 1_000_000;

  private static final long STEP_BITS = 0xFF;
  private static final int MOST_PROCESSES = 0xFFFF;
  private static final Settlement[] SETTLEMENTS = Settlement.values();

  private final Tally tally;
  private final Events events;
  private final Processes processes;
  private final Hops hops;
  private final BitSet offenders = new BitSet();
  private final Rows rows = new Rows();

  /** For each process, when it last acked a message that took effect. */
  private final long[] lastEffectiveAckMillis;

  public Traces(Tally tally, Events events, Fates fates) {
    this.tally = tally;
    this.events = events;
    processes = new Processes(events);
    hops = new Hops(events);
    lastEffectiveAckMillis = new long[processes.count()];
    for (Offence offence : Offence.values()) {
      offenders.or(fates.offenders(offence));
    }
  }

  @Override
  public void sent(long at, int id, MessageKind kind, long scheduled) {
    if (offenders.get(id)) {
      long row = rows.get(id);
      rows.set(id, row | bit((row & bit(Step.SENT)) == 0 ? Step.SENT : Step.SENT_AGAIN));
    }
  }

  @Override
  public void delivered(long at, int id, int connection, boolean redelivered) {
    if (!offenders.get(id)) {
      return;
    }
    long row = rows.get(id);
    // In a pipeline, the trace is that of the furthest hop.
    if (hops.delivered(id, connection)) {
      row &= bit(Step.SENT) | bit(Step.SENT_AGAIN);
    } else if (!hops.isLast(id, connection)) {
      return;
    }
    long steps = row & STEP_BITS;
    if (redelivered && lastSettlement(row) != Settlement.REQUEUED) {
      steps |= bit(Step.TAKEN_BACK);
    }
    rows.set(id, steps);
  }

  @Override
  public void settled(long at, int id, int connection, Settlement how, long deliveredAt) {
    if (offenders.isEmpty()) {
      return;
    }
    int process = processes.of(connection).number;
    if (how.acknowledges() && tally.effects().complete(id)) {
      lastEffectiveAckMillis[process] = at / 1000;
    }
    if (offenders.get(id) && hops.isLast(id, connection)) {
      long steps =
          (rows.get(id) & STEP_BITS) | (how == Settlement.REQUEUED ? bit(Step.REQUEUED) : 0);
      boolean accepted = how.acknowledges() && events.carriesRequests(connection);
      steps = accepted ? steps | bit(Step.ACCEPTED) : steps & ~bit(Step.ACCEPTED);
      long by = process <= MOST_PROCESSES ? process : 0;
      rows.set(id, steps | ((how.ordinal() + 1L) << 8) | (by << 16) | ((at / 1000) << 32));
    }
  }

  public Hops hops() {
    return hops;
  }

  public Trace of(int id) {
    long row = rows.get(id);
    Set<Step> steps = EnumSet.allOf(Step.class);
    steps.removeIf(step -> (row & bit(step)) == 0);
    if (steps.contains(Step.SENT) && !tally.confirmed(id)) {
      steps.add(Step.UNCONFIRMED);
    }
    Processes.Lifetime holder = processes.numbered((int) (row >>> 16) & MOST_PROCESSES);
    long millis = row >>> 32;
    // A process that buffers its work may end long after the ack. No later ack took effect then.
    boolean cutShort =
        holder.endMicros - millis * 1000 <= WORK_IN_FLIGHT_MICROS
            || lastEffectiveAckMillis[holder.number] <= millis;
    return new Trace(
        tally.kind(id),
        tally.refused(id),
        hops.isPipeline() ? hops.deliveriesAtLast(id) : tally.deliveries(id),
        tally.effects().most(id),
        steps,
        lastSettlement(row),
        cutShort ? holder.end : Processes.End.NONE);
  }

  private static @Nullable Settlement lastSettlement(long row) {
    int stored = Rows.cell(row, 1);
    return stored == 0 ? null : SETTLEMENTS[stored - 1];
  }

  private static long bit(Step step) {
    return 1L << step.ordinal();
  }
}
