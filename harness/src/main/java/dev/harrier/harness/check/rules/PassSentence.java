package dev.harrier.harness.check.rules;

import dev.harrier.harness.check.replay.EffectRecord;
import dev.harrier.harness.check.replay.EffectRecords;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Messages;
import java.util.List;
import java.util.stream.Collectors;

/** Says what a pass proves, and what it does not cover. */
record PassSentence(Evidence evidence, List<Check> checks, List<Check> unmeasured) {
  String text() {
    Messages messages = evidence.fates().messages(evidence.quality());
    long unconfirmed = messages.sent() - messages.confirmed();
    return "Of "
        + Words.count(messages.confirmed(), "confirmed message")
        + losses(messages)
        + repeats(messages)
        + (unmeasured.isEmpty()
            ? "; every expectation held."
            : "; nothing measured "
                + unmeasured.stream().map(Check::key).collect(Collectors.joining(" or "))
                + ", and every other expectation held.")
        + allowedRepeats()
        + (heldAtZero(Expectation.WRONG) ? " Every value was its message's." : "")
        + (heldAtZero(Expectation.REORDERED) ? order() : "")
        + (unconfirmed > 0
            ? (evidence.events().hasRequests()
                    ? " No 2xx came for "
                    : " The broker did not confirm ")
                + Words.number(unconfirmed)
                + " more."
            : "")
        + " Harrier watched for "
        + Words.time(evidence.watchedMicros())
        + " after the last ack.";
  }

  private static String losses(Messages messages) {
    long most = messages.lost() + messages.unaccounted();
    return most == 0
        ? ", none was lost"
        : (messages.unaccounted() == 0 ? ", " : ", up to ") + Words.number(most) + " lost";
  }

  private String repeats(Messages messages) {
    if (messages.duplicated() > 0) {
      return " and " + Words.number(messages.duplicated()) + " took effect twice, as is allowed";
    }
    if (!new BlindSpots(evidence.fates()).of(Offence.DUPLICATED).isEmpty()) {
      return "";
    }
    EffectRecords effects = evidence.fates().effects();
    return effects.stream().allMatch(effects::countsRepeatsOf)
        ? " and none took effect twice"
        : " and none took effect twice "
            + Offence.DUPLICATED.within(
                effects.stream().filter(effects::countsRepeatsOf).map(EffectRecord::name).toList());
  }

  private String allowedRepeats() {
    int repeated = evidence.fates().allowedRepeats().cardinality();
    return repeated == 0
        ? ""
        : " "
            + Words.count(repeated, "message")
            + " repeated an effect that is promised at least once.";
  }

  private String order() {
    long contested = evidence.order().contested();
    if (evidence.order().byRequests()) {
      return contested == 0
          ? " The requests of each key overlapped, so order was not tested."
          : " Order held within each of %s, with %s sent after the one before was answered."
              .formatted(
                  Words.count(evidence.order().keys(), "key"), Words.count(contested, "request"));
    }
    return contested == 0
        ? " No key had two messages in flight at once, so order was not tested."
        : " Order held within each of %s, with %s sent while the one before was unfinished."
            .formatted(
                Words.count(evidence.order().keys(), "key"), Words.count(contested, "message"));
  }

  private boolean heldAtZero(Expectation count) {
    return checks.stream()
        .anyMatch(
            each ->
                each.key().equals(count.key())
                    && each.outcome() == Check.Outcome.HELD
                    && each.measured().equals("0"));
  }
}
