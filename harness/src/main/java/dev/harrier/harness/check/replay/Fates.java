package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Messages;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives every confirmed id exactly one fate, and counts the offences. A message is applied once it
 * has all of its effects. With only some, its fate is that of a message with none.
 */
public final class Fates {
  public static final int EXAMPLES = 3;

  private final Map<Offence, BitSet> offenders = new EnumMap<>(Offence.class);
  private final BitSet lostFromSoundSource = new BitSet();
  private final BitSet allowedRepeats = new BitSet();
  private long sent;
  private long confirmed;
  private long refused;
  private long applied;
  private long parked;
  private long expired;
  private long finished;
  private long setAsideHalfDone;
  private long mostDeliveries;
  private int mostDelivered;
  private boolean anyForbidden;
  private final long strays;
  private final Tally tally;
  private final EffectRecords effects;

  /** Strays are effects whose id is not one of the run's. */
  public Fates(Tally tally, long strays) {
    this(tally, strays, 0, tally.end());
  }

  private Fates(Tally tally, long strays, int fromId, int toId) {
    this.tally = tally;
    this.effects = tally.effects();
    this.strays = strays;
    for (int id = fromId; id < toId; id++) {
      countAttempts(id);
      judgeEffects(id);
      if (tally.confirmed(id)) {
        giveFate(id);
      } else if (isAbandonedHalfway(id)) {
        lose(id);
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
    BitSet ids =
        offence == Offence.LOST && !lostFromSoundSource.isEmpty()
            ? lostFromSoundSource
            : offenders(offence);
    return ids.stream().limit(EXAMPLES).boxed().toList();
  }

  /** Such as {@code (3 without "email", 1 without "row")} after a space, for several effects. */
  public String byEffect(Offence offence) {
    List<String> parts = new ArrayList<>();
    for (EffectRecord effect :
        effects.areSeveral() ? effects.stream().toList() : List.<EffectRecord>of()) {
      long count =
          offenders(offence).stream().filter(id -> effects.shows(effect, offence, id)).count();
      if (count > 0 && !(offence == Offence.LOST && effect.mayLackRecords())) {
        parts.add(Words.number(count) + " " + offence.within(List.of(effect.name())));
      }
    }
    return parts.isEmpty() ? "" : " (" + String.join(", ", parts) + ")";
  }

  public EffectRecords effects() {
    return effects;
  }

  /** The lost messages that lack an effect whose source cannot have dropped its record. */
  public BitSet lostFromSoundSource() {
    return lostFromSoundSource;
  }

  /** The messages that repeated only an effect that is promised at least once, beside others. */
  public BitSet allowedRepeats() {
    return allowedRepeats;
  }

  /** How many parked or expired messages have some of their effects. */
  public long setAsideHalfDone() {
    return setAsideHalfDone;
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
    long unaccounted = quality.unprovedLosses();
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
        effects.stream().anyMatch(EffectRecord::hasValues) ? count(Offence.WRONG) : null,
        knowsOrder() ? count(Offence.REORDERED) : null,
        redelivered(),
        Math.max(0, confirmed - finished - unaccounted));
  }

  private boolean knowsOrder() {
    return count(Offence.REORDERED) > 0
        || (tally.order().isPromised() && effects.stream().allMatch(EffectRecord::provesOrder));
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
    int most = effects.most(id);
    if (most > 1 && effects.show(Offence.DUPLICATED, id)) {
      addOffender(Offence.DUPLICATED, id);
    } else if (most > 1) {
      allowedRepeats.set(id);
    }
    if (effects.show(Offence.WRONG, id)) {
      addOffender(Offence.WRONG, id);
    }
    if (effects.show(Offence.REORDERED, id)) {
      addOffender(Offence.REORDERED, id);
    }
    anyForbidden |= tally.refused(id) || tally.kind(id).alwaysFails();
    if (tally.unroutable(id) && most == 0) {
      addOffender(Offence.UNROUTABLE, id);
    }
    if (tally.hasForbiddenEffect(id)) {
      addOffender(Offence.UNEXPECTED, id);
    }
    if (tally.foundIn(id, Place.WAITING)
        && (effects.complete(id)
            || tally.foundIn(id, Place.PARKED)
            || tally.foundIn(id, Place.EXPIRED))) {
      addOffender(Offence.LEFTOVER, id);
    }
  }

  private void giveFate(int id) {
    confirmed++;
    boolean healthy = !tally.kind(id).alwaysFails();
    if (effects.complete(id)) {
      applied++;
      if (tally.finishingAck(id) > 0) {
        finished++;
      } else {
        addOffender(Offence.UNTIMED, id);
      }
    } else if (tally.foundIn(id, Place.PARKED)) {
      parked++;
      setAsideHalfDone += effects.most(id) > 0 ? 1 : 0;
      if (healthy) {
        addOffender(Offence.PARKED, id);
      }
    } else if (tally.foundIn(id, Place.EXPIRED)) {
      expired++;
      setAsideHalfDone += effects.most(id) > 0 ? 1 : 0;
      if (healthy) {
        addOffender(Offence.EXPIRED, id);
      }
    } else if (tally.foundIn(id, Place.WAITING)) {
      addOffender(Offence.REMAINING, id);
    } else {
      lose(id);
    }
  }

  /**
   * Nobody was promised that an unconfirmed message would be done, but it must be done in full or
   * not at all. The broker may drop one that is still unsettled, which is not the subject's doing.
   */
  private boolean isAbandonedHalfway(int id) {
    return effects.most(id) > 0
        && !effects.complete(id)
        && tally.wasSent(id)
        && !tally.leftUnsettled(id)
        && Stream.of(Place.values()).noneMatch(place -> tally.foundIn(id, place));
  }

  private void lose(int id) {
    addOffender(Offence.LOST, id);
    if (effects.stream().anyMatch(each -> each.isMissingFrom(id) && !each.mayLackRecords())) {
      lostFromSoundSource.set(id);
    }
  }

  private void addOffender(Offence offence, int id) {
    offenders.computeIfAbsent(offence, unused -> new BitSet()).set(id);
  }
}
