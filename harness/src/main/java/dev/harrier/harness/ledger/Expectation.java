package dev.harrier.harness.ledger;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Spelling;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a scenario can put a bound on. Files, ledgers and summaries call each by its {@link #key}.
 */
public enum Expectation {
  LOST,
  DUPLICATED,
  UNEXPECTED,
  WRONG,
  REORDERED,
  UNROUTABLE,
  REMAINING,
  LEFTOVER,
  PARKED,
  EXPIRED,
  CRASHES,
  UNTIMED,
  REDELIVERED,
  MAX_DELIVERIES,
  UNCLEAN_EXITS,
  MAX_HELD,
  DISTURBED,
  CAPACITY,
  PROGRESS_WITHIN(true),
  RESUMES_WITHIN(true),
  HELD_DONE_WITHIN(true),
  LISTED_WITHIN(true),
  RESUBSCRIBES_WITHIN(true),
  DRAINS_WITHIN(true),
  MAX_GAP(true),
  P50(true),
  P99(true),
  P999(true);

  private final boolean time;

  Expectation() {
    this(false);
  }

  Expectation(boolean time) {
    this.time = time;
  }

  /** Empty for the key of a check that has no bound, such as an invariant. */
  public static Optional<Expectation> withKey(String key) {
    return Stream.of(values()).filter(each -> each.key().equals(key)).findAny();
  }

  public String key() {
    return Spelling.of(this);
  }

  /** A bound or a measurement in words. A time is in microseconds. */
  public String format(long value) {
    return time ? Words.time(value) : Words.number(value);
  }

  /** An upper bound, as a check shows it under "expected". */
  public String formatLimit(long limit) {
    return time ? Words.time(limit) : Words.atMost(limit);
  }
}
