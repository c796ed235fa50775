package dev.harrier.harness.check.rules;

import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Check.Outcome;
import java.util.Optional;

/**
 * A checker's result for one expectation.
 *
 * @param clause what is wrong if it is broken, in words that fit into the verdict's sentence
 */
record Ruling(Check check, String clause) {
  static Ruling of(
      Expectation key, long limit, String measured, Outcome outcome, String clause, String note) {
    return of(key.key(), key.formatLimit(limit), measured, outcome, clause, note);
  }

  static Ruling of(
      String key, String expected, String measured, Outcome outcome, String clause, String note) {
    return new Ruling(new Check(key, expected, measured, outcome, note), clause);
  }

  /**
   * Rules on a figure that must not exceed its limit, if the run has one. Only a run in which the
   * harness kept time can prove an excess.
   */
  static Optional<Ruling> atMost(
      Evidence evidence,
      Expectation key,
      long value,
      boolean provesMet,
      String clause,
      String note) {
    return evidence
        .limit(key)
        .map(
            limit -> {
              Outcome outcome = outcome(value <= limit, provesMet, evidence.quality().punctual());
              return of(key, limit, key.format(value), outcome, clause, note);
            });
  }

  /** An expectation holds, or breaks, only if the evidence is good enough to prove that. */
  static Outcome outcome(boolean met, boolean provesMet, boolean provesBroken) {
    if (met) {
      return provesMet ? Outcome.HELD : Outcome.UNKNOWN;
    }
    return provesBroken ? Outcome.BROKEN : Outcome.UNKNOWN;
  }
}
