package dev.harrier.harness.check.replay;

import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import java.util.List;

/** What can be wrong with one message, gravest first. Each is judged under its own key. */
public enum Offence {
  LOST(Expectation.LOST, "confirmed, but never applied and in no queue", "lost"),
  DUPLICATED(Expectation.DUPLICATED, "applied more than once", "applied more than once"),
  UNEXPECTED(
      Expectation.UNEXPECTED,
      "applied, though refused, poison or never sent",
      "applied that must not be"),
  WRONG(Expectation.WRONG, "applied with a wrong value", "applied with a wrong value"),
  REORDERED(
      Expectation.REORDERED, "applied after a later message of its key", "applied out of order"),
  UNROUTABLE(
      Expectation.UNROUTABLE,
      "reached no queue, because its route had been removed",
      "returned as unroutable"),
  REMAINING(Expectation.REMAINING, "still queued at the end", "still queued"),
  LEFTOVER(
      Expectation.LEFTOVER, "finished, yet a copy is still queued", "left behind as a queued copy"),
  PARKED(Expectation.PARKED, "healthy, yet parked", "parked though healthy"),
  EXPIRED(Expectation.EXPIRED, "healthy, yet expired", "expired though healthy"),
  UNTIMED(
      Expectation.UNTIMED,
      "applied, but no ack for it reached the broker",
      "applied and never acked");

  public final Expectation key;
  public final String problem;
  public final String verb;

  Offence(Expectation key, String problem, String verb) {
    this.key = key;
    this.problem = problem;
    this.verb = verb;
  }

  /**
   * Such as {@code 12 messages were lost, all of them poison}.
   *
   * @param proved how many of the suspected messages certainly have the offence
   * @param poison how many of the suspected messages were poison
   */
  public String clause(long proved, long suspected, long poison) {
    String clause = Words.count(proved, "message") + (proved == 1 ? " was " : " were ") + verb;
    // Where only some are proved, nothing tells whether the poison ones are among those.
    boolean known = proved == suspected || poison == suspected;
    return known ? clause + poisonAmong(proved, Math.min(poison, proved)) : clause;
  }

  /** Such as {@code without "email"}, for an offence that lies in these effects. */
  public String within(List<String> effects) {
    boolean missing = this == LOST || this == REMAINING || this == PARKED || this == EXPIRED;
    return (missing ? "without " : "in ") + Words.list(effects.stream().map(Words::quote).toList());
  }

  /** The words to add to a count of messages, if some of them were poison. */
  public static String poisonAmong(long messages, long poison) {
    if (poison == 0) {
      return "";
    }
    if (poison == messages) {
      return messages == 1 ? ", and it was poison" : ", all of them poison";
    }
    return ", " + Words.number(poison) + " of them poison";
  }
}
