package dev.harrier.harness.check.rules;

import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Check.Outcome;

/**
 * A checker's word on one expectation.
 *
 * @param clause what is wrong if it is broken, in words that fit into the verdict's sentence
 */
record Ruling(Check check, String clause) {
  static Ruling of(
      Expectation key,
      String expected,
      String measured,
      Outcome outcome,
      String clause,
      String note) {
    return of(key.key(), expected, measured, outcome, clause, note);
  }

  static Ruling of(
      String key, String expected, String measured, Outcome outcome, String clause, String note) {
    return new Ruling(new Check(key, expected, measured, outcome, note), clause);
  }

  /**
   * The rule that all checkers share: an expectation holds, or breaks, only on evidence that can
   * bear that conclusion.
   */
  static Outcome outcome(boolean met, boolean provesMet, boolean provesBroken) {
    if (met) {
      return provesMet ? Outcome.HELD : Outcome.UNKNOWN;
    }
    return provesBroken ? Outcome.BROKEN : Outcome.UNKNOWN;
  }
}
