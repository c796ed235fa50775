package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.summary.Check.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Loss, duplication and the other offences, each judged on effects and the final queues. */
final class FateChecker implements Checker {
  private static final String BUFFERED =
      "A process ended with its log perhaps unflushed, so effects may be missing from it.";

  @Override
  public List<Ruling> rule(Evidence evidence) {
    List<Ruling> rulings = new ArrayList<>();
    for (Offence offence : Offence.values()) {
      Optional<Long> limit = evidence.limit(offence.key);
      if (limit.isPresent()) {
        rulings.add(rule(evidence, offence, limit.get()));
      } else if (offence != Offence.UNTIMED) {
        rulings.add(unjudged(evidence, offence, ""));
      }
    }
    return rulings;
  }

  private static Ruling rule(Evidence evidence, Offence offence, long limit) {
    Trust trust = evidence.trust();
    long count = evidence.fates().count(offence);
    boolean met = count <= limit;
    if (offence == Offence.DUPLICATED && !evidence.header().exactlyOnce()) {
      return unjudged(evidence, offence, "The subject promises at-least-once.");
    }
    if (offence == Offence.UNTIMED && evidence.autoAcked()) {
      return unjudged(evidence, offence, "With auto-ack nothing tells when a message is done.");
    }
    String gap = met ? whyHidden(evidence, offence) : whyUnproved(evidence, offence, count - limit);
    // An effect that was seen is a fact. An absence is one only if everything was seen.
    boolean seen = offence == Offence.DUPLICATED || offence == Offence.UNEXPECTED;
    Outcome outcome =
        Ruling.outcome(
            met, trust.whole() && gap.isEmpty(), (seen || trust.whole()) && gap.isEmpty());
    String clause =
        Words.count(count, "message") + (count == 1 ? " was " : " were ") + offence.verb;
    return Ruling.of(
        offence.key,
        Words.atMost(limit),
        Words.number(count),
        outcome,
        clause,
        trust.whole() ? gap : "");
  }

  /** Why the offence could have happened unseen; empty if it could not. */
  private static String whyHidden(Evidence evidence, Offence offence) {
    if (offence != Offence.DUPLICATED) {
      return "";
    }
    if (!evidence.trust().showsDuplicates()) {
      return "The effect source cannot show an effect that happened twice, so exactly-once is"
          + " unproved.";
    }
    return evidence.trust().mayLackEffects() ? BUFFERED : "";
  }

  /** Why the count could be an illusion; empty if it could not. */
  private static String whyUnproved(Evidence evidence, Offence offence, long excess) {
    if (offence != Offence.LOST) {
      return "";
    }
    long unidentified =
        evidence
            .events()
            .of(Event.QueuesRead.class)
            .mapToLong(Event.QueuesRead::unidentified)
            .sum();
    if (unidentified >= excess) {
      return "The queues held "
          + Words.count(unidentified, "message")
          + " with no recognisable id, which may be the missing ones.";
    }
    return evidence.trust().mayLackEffects() ? BUFFERED : "";
  }

  private static Ruling unjudged(Evidence evidence, Offence offence, String note) {
    String measured = Words.number(evidence.fates().count(offence));
    return Ruling.of(offence.key, "any", measured, Outcome.NOT_JUDGED, "", note);
  }
}
