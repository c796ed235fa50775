package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.EffectRecord;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Loss, duplication and the other offences, each judged on effects and the final queues. */
final class FateChecker implements Checker {

  private static final String AT_LEAST_ONCE = "The subject promises at-least-once.";
  private static final String UNCONTESTED =
      "No key had two messages in flight at once, so order was not tested. Add a"
          + " load.backlog.";
  private static final String OVERLAPPING =
      "The requests of each key overlapped, so order was not tested. Lower load.rate.";

  @Override
  public List<Ruling> rule(Evidence evidence) {
    List<Ruling> rulings = new ArrayList<>();
    for (Offence offence : Offence.values()) {
      Optional<Long> limit = evidence.limit(offence.key);
      if (!canArise(evidence, offence)) {
        String note =
            "The subject file has no " + (offence == Offence.WRONG ? "values." : "order.");
        // A run that broke off early has not named its effects, and has a doubt that says why.
        limit.ifPresent(
            most ->
                rulings.add(
                    Ruling.of(
                        offence.key,
                        most,
                        "nothing",
                        Outcome.NOT_JUDGED,
                        "",
                        evidence.quality().whole() ? note : "")));
      } else if (limit.isPresent()) {
        rulings.add(rule(evidence, offence, limit.get()));
      } else if (offence != Offence.UNTIMED) {
        boolean promised = offence == Offence.DUPLICATED && !evidence.header().exactlyOnce();
        rulings.add(unjudged(evidence, offence, promised ? AT_LEAST_ONCE : ""));
      }
    }
    return rulings;
  }

  private static boolean canArise(Evidence evidence, Offence offence) {
    return switch (offence) {
      case WRONG -> evidence.fates().effects().stream().anyMatch(EffectRecord::hasValues);
      case REORDERED -> evidence.events().has(Event.Ordered.class);
      default -> true;
    };
  }

  private static Ruling rule(Evidence evidence, Offence offence, long limit) {
    // Format 1 stored the default of 0 under either promise.
    if (offence == Offence.DUPLICATED && limit == 0 && !evidence.header().exactlyOnce()) {
      return unjudged(evidence, offence, AT_LEAST_ONCE);
    }
    if (offence == Offence.UNTIMED && evidence.autoAcked()) {
      return unjudged(
          evidence, offence, "With auto-ack, Harrier cannot tell when a message is done.");
    }
    boolean whole = evidence.quality().whole();
    long count = evidence.fates().count(offence);
    long proved = count - unproved(evidence, offence);
    boolean met = count <= limit;
    String hidden = whyHidden(evidence, offence);
    // An effect that was seen is proved even on partial evidence. A missing one is proved only if
    // the evidence is complete.
    boolean seen =
        offence == Offence.DUPLICATED || offence == Offence.UNEXPECTED || offence == Offence.WRONG;
    Outcome outcome =
        Ruling.outcome(met, whole && hidden.isEmpty(), (seen || whole) && proved > limit);
    String why = met ? hidden : whyUnproved(evidence);
    return Ruling.of(
        offence.key,
        limit,
        measured(evidence, offence),
        outcome,
        offence.clause(proved, count, evidence.fates().poison(offence))
            + evidence.fates().byEffect(offence),
        whole && outcome == Outcome.UNKNOWN ? why : "");
  }

  /** Why the offence could have happened unseen; empty if it could not. */
  private static String whyHidden(Evidence evidence, Offence offence) {
    String why = new BlindSpots(evidence.fates()).of(offence);
    // Where the user asked for order in so many words, a run that could not break it is no pass.
    boolean untested =
        offence == Offence.REORDERED
            && evidence.order().contested() == 0
            && evidence
                .events()
                .of(Event.Required.class)
                .anyMatch(each -> each.keys().contains(offence.key.key()));
    if (!why.isEmpty() || !untested) {
      return why;
    }
    return evidence.order().byRequests() ? OVERLAPPING : UNCONTESTED;
  }

  /** How much of the count may be due to gaps in the evidence. */
  private static long unproved(Evidence evidence, Offence offence) {
    return offence == Offence.LOST ? evidence.quality().unprovedLosses() : 0;
  }

  private static String whyUnproved(Evidence evidence) {
    return evidence.fates().lostFromSoundSource().cardinality()
            < evidence.fates().count(Offence.LOST)
        ? BlindSpots.BUFFERED
        : "The queues held "
            + Words.count(evidence.quality().unidentified(), "message")
            + " with no id that Harrier could read, so it cannot tell whether the missing messages are among them.";
  }

  private static String measured(Evidence evidence, Offence offence) {
    long unproved = unproved(evidence, offence);
    long proved = evidence.fates().count(offence) - unproved;
    // Where the evidence is incomplete, finding none does not mean that there were none.
    boolean blind =
        offence == Offence.REORDERED && !new BlindSpots(evidence.fates()).of(offence).isEmpty();
    return proved == 0 && (blind || !evidence.quality().whole())
        ? "unknown"
        : Words.atLeast(proved, unproved);
  }

  private static Ruling unjudged(Evidence evidence, Offence offence, String note) {
    return Ruling.of(
        offence.key.key(), "any", measured(evidence, offence), Outcome.NOT_JUDGED, "", note);
  }
}
