package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.EffectRecord;
import dev.harrier.harness.check.replay.Fates;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.reports.format.Words;
import java.util.Optional;

/** Why an offence could have happened unseen. Each source weakens only what rests on it. */
record BlindSpots(Fates fates) {
  static final String BUFFERED =
      "A process ended with its log perhaps unflushed, so effects may be missing from it.";

  /** A sentence, or nothing if every such offence would have shown. */
  String of(Offence offence) {
    return fates.effects().stream()
        .flatMap(effect -> of(offence, effect).map(why -> named(effect, why)).stream())
        .findFirst()
        .orElse("");
  }

  private Optional<String> of(Offence offence, EffectRecord effect) {
    boolean restsOnIt =
        switch (offence) {
          case DUPLICATED -> fates.effects().countsRepeatsOf(effect);
          case UNEXPECTED -> fates.anyForbidden();
          case WRONG -> effect.hasValues();
          case REORDERED -> true;
          default -> false;
        };
    if (!restsOnIt) {
      return Optional.empty();
    }
    if (offence == Offence.DUPLICATED && !effect.showsDuplicates()) {
      return Optional.of(
          "The effect source cannot show an effect that happened twice, so exactly-once is"
              + " unproved.");
    }
    if (offence == Offence.REORDERED && effect.hidesOrder().isPresent()) {
      return effect.hidesOrder().map(why -> "The effect source cannot show order. " + why);
    }
    return Optional.of(BUFFERED).filter(why -> effect.mayLackRecords());
  }

  private String named(EffectRecord effect, String sentence) {
    return fates.effects().areSeveral()
        ? "Effect " + Words.quote(effect.name()) + ": " + sentence
        : sentence;
  }
}
