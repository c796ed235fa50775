package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.reports.summary.Messages;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every confirmed id exactly one fate, and counts the offences. */
@SuppressWarnings("EnumOrdinal") // The counts are touched for each of millions of ids.
public final class Fates {
  private static final int EXAMPLES = 3;

  private final long[] offences = new long[Offence.values().length];
  private final long[] poison = new long[Offence.values().length];
  private final Map<Offence, List<Integer>> examples = new EnumMap<>(Offence.class);
  private final Map<Offence, BitSet> offenders = new EnumMap<>(Offence.class);
  private long sent;
  private long confirmed;
  private long refused;
  private long applied;
  private long parked;
  private long expired;
  private long finished;
  private long mostDeliveries;
  private int mostDelivered;
  private boolean anyForbidden;
  private final long redelivered;
  private final Tally tally;

  /** Strays are effects whose id is not one of the run's. */
  public Fates(Tally tally, long strays) {
    this(tally, strays, 0, tally.end());
  }

  private Fates(Tally tally, long strays, int fromId, int toId) {
    this.tally = tally;
    redelivered = tally.redelivered();
    offences[Offence.UNEXPECTED.ordinal()] = strays;
    for (int id = fromId; id < toId; id++) {
      countAttempts(tally, id);
      judgeEffects(tally, id);
      if (tally.confirmed(id)) {
        giveFate(tally, id);
      }
    }
  }

  public static Set<Offence> offencesOf(Tally tally, int id) {
    return new Fates(tally, 0, id, id + 1).examples.keySet();
  }

  public long count(Offence offence) {
    return offences[offence.ordinal()];
  }

  /** How many of the messages with the offence were poison. */
  public long poison(Offence offence) {
    return poison[offence.ordinal()];
  }

  /** The first few ids with the offence. */
  public List<Integer> examples(Offence offence) {
    return examples.getOrDefault(offence, List.of());
  }

  /** Every id with the offence. Effects of ids that were never sent have no place here. */
  public BitSet offenders(Offence offence) {
    return offenders.getOrDefault(offence, new BitSet());
  }

  public long mostDeliveries() {
    return mostDeliveries;
  }

  public int mostDelivered() {
    return mostDelivered;
  }

  long confirmed() {
    return confirmed;
  }

  public long applied() {
    return applied;
  }

  long refused() {
    return refused;
  }

  public long redelivered() {
    return redelivered;
  }

  /** Whether some id must have no effect, being refused or poison. */
  public boolean anyForbidden() {
    return anyForbidden;
  }

  /** A message that was found nowhere counts as lost only as far as the evidence can be trusted. */
  public Messages messages(EvidenceQuality quality) {
    long unaccounted = quality.excuses(count(Offence.LOST));
    return new Messages(
        sent,
        confirmed,
        refused,
        sent - confirmed - refused,
        applied,
        parked,
        expired,
        count(Offence.REMAINING),
        count(Offence.LOST) - unaccounted,
        unaccounted,
        count(Offence.DUPLICATED),
        count(Offence.UNEXPECTED),
        redelivered,
        confirmed - finished - unaccounted);
  }

  private void countAttempts(Tally tally, int id) {
    sent += tally.wasSent(id) ? 1 : 0;
    refused += tally.refused(id) ? 1 : 0;
    if (tally.deliveries(id) > mostDeliveries) {
      mostDeliveries = tally.deliveries(id);
      mostDelivered = id;
    }
  }

  private void judgeEffects(Tally tally, int id) {
    int effects = tally.effects(id);
    if (effects > 1) {
      charge(Offence.DUPLICATED, id);
    }
    boolean forbidden = tally.refused(id) || tally.kind(id).alwaysFails();
    anyForbidden |= forbidden;
    if (tally.unroutable(id) && effects == 0) {
      charge(Offence.UNROUTABLE, id);
    }
    if (effects > 0 && (forbidden || !tally.wasSent(id))) {
      charge(Offence.UNEXPECTED, id);
    }
    if (tally.foundIn(id, Place.WAITING)
        && (effects > 0 || tally.foundIn(id, Place.PARKED) || tally.foundIn(id, Place.EXPIRED))) {
      charge(Offence.LEFTOVER, id);
    }
  }

  private void giveFate(Tally tally, int id) {
    confirmed++;
    boolean healthy = !tally.kind(id).alwaysFails();
    if (tally.effects(id) > 0) {
      applied++;
      if (tally.finishingAck(id) > 0) {
        finished++;
      } else {
        charge(Offence.UNTIMED, id);
      }
    } else if (tally.foundIn(id, Place.PARKED)) {
      parked++;
      if (healthy) {
        charge(Offence.PARKED, id);
      }
    } else if (tally.foundIn(id, Place.EXPIRED)) {
      expired++;
      if (healthy) {
        charge(Offence.EXPIRED, id);
      }
    } else {
      charge(tally.foundIn(id, Place.WAITING) ? Offence.REMAINING : Offence.LOST, id);
    }
  }

  private void charge(Offence offence, int id) {
    offences[offence.ordinal()]++;
    offenders.computeIfAbsent(offence, unused -> new BitSet()).set(id);
    poison[offence.ordinal()] += tally.kind(id) == MessageKind.POISON ? 1 : 0;
    List<Integer> first = examples.computeIfAbsent(offence, unused -> new ArrayList<>());
    if (first.size() < EXAMPLES) {
      first.add(id);
    }
  }
}
