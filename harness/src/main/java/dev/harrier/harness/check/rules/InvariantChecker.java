package dev.harrier.harness.check.rules;

import dev.harrier.harness.ledger.Event;
import java.util.List;

/** The subject's own statements about its final state. */
final class InvariantChecker implements Checker {
  @Override
  public List<Ruling> rule(Evidence evidence) {
    boolean whole = evidence.quality().whole();
    return evidence
        .events()
        .of(Event.Invariant.class)
        .map(
            each ->
                Ruling.of(
                    "invariant:" + each.name(),
                    each.expected(),
                    each.actual(),
                    Ruling.outcome(each.held(), whole, whole),
                    each.name() + " was " + each.actual() + ", not " + each.expected(),
                    ""))
        .toList();
  }
}
