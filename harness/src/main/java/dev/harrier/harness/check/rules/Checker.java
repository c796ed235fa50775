package dev.harrier.harness.check.rules;

import java.util.List;

/** Rules on one family of expectations. */
@FunctionalInterface
interface Checker {
  List<Ruling> rule(Evidence evidence);
}
