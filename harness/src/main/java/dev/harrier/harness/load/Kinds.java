package dev.harrier.harness.load;

import dev.harrier.harness.ledger.Kind;
import java.util.SplittableRandom;

/** Spreads failing messages evenly, so that even a short run has its share of each. */
final class Kinds {
  private final Load load;
  private double poisonDue;
  private double flakyDue;

  Kinds(Load load, long seed) {
    this.load = load;
    SplittableRandom random = new SplittableRandom(seed);
    poisonDue = random.nextDouble();
    flakyDue = random.nextDouble();
  }

  Kind next() {
    poisonDue += load.poison().fraction();
    flakyDue += load.flaky().fraction();
    if (poisonDue >= 1) {
      poisonDue--;
      return Kind.POISON;
    }
    if (flakyDue >= 1) {
      flakyDue--;
      return Kind.FLAKY;
    }
    return Kind.OK;
  }
}
