package dev.harrier.harness.load;

import dev.harrier.harness.ledger.MessageKind;
import java.util.SplittableRandom;

/** Spreads failing messages evenly, so that even a short run has its share of each. */
final class KindMix {
  private final Load load;
  private double poisonDue;
  private double flakyDue;

  KindMix(Load load, long seed) {
    this.load = load;
    SplittableRandom random = new SplittableRandom(seed);
    poisonDue = random.nextDouble();
    flakyDue = random.nextDouble();
  }

  MessageKind next() {
    poisonDue += load.poison().fraction();
    flakyDue += load.flaky().fraction();
    if (poisonDue >= 1) {
      poisonDue--;
      return MessageKind.POISON;
    }
    if (flakyDue >= 1) {
      flakyDue--;
      return MessageKind.FLAKY;
    }
    return MessageKind.OK;
  }
}
