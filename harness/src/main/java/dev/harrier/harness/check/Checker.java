package dev.harrier.harness.check;

import java.util.List;

/** Rules on one family of expectations. */
@FunctionalInterface
interface Checker {
  List<Ruling> rule(Evidence evidence);
}
