package dev.harrier.harness.check.rules;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The figures that faults measure. Where there are several under one key, the worst is judged. */
final class MeasureChecker implements Checker {
  @Override
  public List<Ruling> rule(Evidence evidence) {
    return Stream.of(
            atMost(evidence, Expectation.MAX_HELD, "a slow instance held %s messages"),
            atMost(evidence, Expectation.DISTURBED, "one channel's error ended %s others"),
            atMost(
                evidence,
                Expectation.RESUBSCRIBES_WITHIN,
                "the closed subscription was away for %s or more"),
            capacity(evidence))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Ruling> atMost(Evidence evidence, Expectation key, String clause) {
    OptionalLong worst = values(evidence, key).max();
    return evidence
        .limit(key)
        .filter(limit -> worst.isPresent())
        .map(
            limit ->
                Ruling.of(
                    key.key(),
                    "at most " + key.format(limit),
                    key.format(worst.getAsLong()),
                    Ruling.outcome(worst.getAsLong() <= limit, true, evidence.quality().punctual()),
                    clause.replace("%s", key.format(worst.getAsLong())),
                    ""));
  }

  private static Optional<Ruling> capacity(Evidence evidence) {
    Expectation key = Expectation.CAPACITY;
    OptionalLong found = values(evidence, key).min();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String measured = Words.number(found.getAsLong()) + "/s";
    Optional<Long> least = evidence.limit(key);
    boolean punctual = evidence.quality().punctual();
    String expected = least.map(rate -> "at least " + Words.number(rate) + "/s").orElse("any");
    Check.Outcome outcome =
        least
            .map(rate -> Ruling.outcome(found.getAsLong() >= rate, true, punctual))
            .orElse(Check.Outcome.NOT_JUDGED);
    String clause = "the highest rate that held its p99 was " + measured;
    return Optional.of(Ruling.of(key.key(), expected, measured, outcome, clause, ""));
  }

  private static LongStream values(Evidence evidence, Expectation key) {
    return evidence
        .events()
        .of(Event.Measured.class)
        .filter(each -> each.key().equals(key.key()))
        .mapToLong(Event.Measured::value);
  }
}
