package dev.harrier.harness.load;

import dev.harrier.harness.input.Size;
import java.util.SplittableRandom;

/** Draws each body's size. */
final class SizeMix {
  private final Load load;
  private final SplittableRandom random;

  SizeMix(Load load, long seed) {
    this.load = load;
    random = new SplittableRandom(seed).split();
  }

  int next() {
    if (!load.sizes().isEmpty()) {
      double draw = random.nextDouble();
      for (Load.Portion portion : load.sizes()) {
        draw -= portion.share().fraction();
        if (draw < 0) {
          return portion.size().bytes();
        }
      }
    }
    Size most = load.maxSize();
    int least = load.size().bytes();
    return most == null ? least : random.nextInt(least, most.bytes() + 1);
  }
}
