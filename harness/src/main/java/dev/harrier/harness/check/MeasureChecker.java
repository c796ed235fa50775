package dev.harrier.harness.check;

import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Check;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The figures that faults measure. Where there are several under one key, the worst is judged. */
final class MeasureChecker implements Checker {
  @Override
  public List<Ruling> rule(Evidence evidence) {
    return Stream.of(
            atMost(evidence, "max-held", Words::number, "a slow instance held %s messages"),
            atMost(evidence, "disturbed", Words::number, "one channel's error ended %s others"),
            atMost(
                evidence,
                "resubscribes-within",
                Words::time,
                "the closed subscription was away for %s or more"),
            capacity(evidence))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Ruling> atMost(
      Evidence evidence, String key, LongFunction<String> words, String clause) {
    OptionalLong worst = values(evidence, key).max();
    return evidence
        .limit(key)
        .filter(limit -> worst.isPresent())
        .map(
            limit ->
                Ruling.of(
                    key,
                    "at most " + words.apply(limit),
                    words.apply(worst.getAsLong()),
                    Ruling.outcome(worst.getAsLong() <= limit, true, evidence.trust().punctual()),
                    clause.replace("%s", words.apply(worst.getAsLong())),
                    ""));
  }

  private static Optional<Ruling> capacity(Evidence evidence) {
    String key = "capacity";
    OptionalLong found = values(evidence, key).min();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    String measured = Words.number(found.getAsLong()) + "/s";
    Optional<Long> least = evidence.limit(key);
    return Optional.of(
        Ruling.of(
            key,
            least.map(rate -> "at least " + Words.number(rate) + "/s").orElse("any"),
            measured,
            least
                .map(
                    rate ->
                        Ruling.outcome(
                            found.getAsLong() >= rate, true, evidence.trust().punctual()))
                .orElse(Check.Outcome.NOT_JUDGED),
            "the highest rate that held its p99 was " + measured,
            ""));
  }

  private static LongStream values(Evidence evidence, String key) {
    return evidence
        .events()
        .of(Event.Measured.class)
        .filter(each -> each.key().equals(key))
        .mapToLong(Event.Measured::value);
  }
}
