package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.reports.summary.Messages;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives every confirmed id exactly one fate, and counts the offences. */
public final class Fates {
  private static final int EXAMPLES = 3;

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
  private final long strays;
  private final Tally tally;

  /** Strays are effects whose id is not one of the run's. */
  public Fates(Tally tally, long strays) {
    this(tally, strays, 0, tally.end());
  }

  private Fates(Tally tally, long strays, int fromId, int toId) {
    this.tally = tally;
    this.strays = strays;
    for (int id = fromId; id < toId; id++) {
      countAttempts(id);
      judgeEffects(id);
      if (tally.confirmed(id)) {
        giveFate(id);
      }
    }
  }

  public static Set<Offence> offencesOf(Tally tally, int id) {
    return new Fates(tally, 0, id, id + 1).offenders.keySet();
  }

  public long count(Offence offence) {
    return offenders(offence).cardinality() + (offence == Offence.UNEXPECTED ? strays : 0);
  }

  /** How many of the messages with the offence were poison. */
  public long poison(Offence offence) {
    return offenders(offence).stream().filter(id -> tally.kind(id) == MessageKind.POISON).count();
  }

  /** The first few ids with the offence. */
  public List<Integer> examples(Offence offence) {
    return offenders(offence).stream().limit(EXAMPLES).boxed().toList();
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
    return tally.redelivered();
  }

  /** Whether some id must have no effect, being refused or poison. */
  public boolean anyForbidden() {
    return anyForbidden;
  }

  /** A message that was found nowhere counts as lost only if the evidence proves the loss. */
  public Messages messages(EvidenceQuality quality) {
    long unaccounted = quality.unprovedLosses(count(Offence.LOST));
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
        redelivered(),
        confirmed - finished - unaccounted);
  }

  private void countAttempts(int id) {
    sent += tally.wasSent(id) ? 1 : 0;
    refused += tally.refused(id) ? 1 : 0;
    if (tally.deliveries(id) > mostDeliveries) {
      mostDeliveries = tally.deliveries(id);
      mostDelivered = id;
    }
  }

  private void judgeEffects(int id) {
    int effects = tally.effects(id);
    if (effects > 1) {
      addOffender(Offence.DUPLICATED, id);
    }
    boolean forbidden = tally.refused(id) || tally.kind(id).alwaysFails();
    anyForbidden |= forbidden;
    if (tally.unroutable(id) && effects == 0) {
      addOffender(Offence.UNROUTABLE, id);
    }
    if (effects > 0 && (forbidden || !tally.wasSent(id))) {
      addOffender(Offence.UNEXPECTED, id);
    }
    if (tally.foundIn(id, Place.WAITING)
        && (effects > 0 || tally.foundIn(id, Place.PARKED) || tally.foundIn(id, Place.EXPIRED))) {
      addOffender(Offence.LEFTOVER, id);
    }
  }

  private void giveFate(int id) {
    confirmed++;
    boolean healthy = !tally.kind(id).alwaysFails();
    if (tally.effects(id) > 0) {
      applied++;
      if (tally.finishingAck(id) > 0) {
        finished++;
      } else {
        addOffender(Offence.UNTIMED, id);
      }
    } else if (tally.foundIn(id, Place.PARKED)) {
      parked++;
      if (healthy) {
        addOffender(Offence.PARKED, id);
      }
    } else if (tally.foundIn(id, Place.EXPIRED)) {
      expired++;
      if (healthy) {
        addOffender(Offence.EXPIRED, id);
      }
    } else {
      addOffender(tally.foundIn(id, Place.WAITING) ? Offence.REMAINING : Offence.LOST, id);
    }
  }

  private void addOffender(Offence offence, int id) {
    offenders.computeIfAbsent(offence, unused -> new BitSet()).set(id);
  }
}
