package dev.harrier.fleet.control;

/** How many instances of the canary version, and of the others, are to consume. */
record Split(int canary, int others) {
  private static final double SAME = 1e-9;

  /**
   * The split nearest to a share, of those that keep {@code floor} instances consuming; the
   * smallest where several are as near. Only 0% and 100% leave a side out, and only they can fall
   * below the floor while there are instances to spare.
   */
  static Split nearest(double share, Split available, int floor) {
    if (share == 0) {
      return new Split(0, Math.min(available.others, floor));
    }
    if (share == 1) {
      return new Split(Math.min(available.canary, floor), 0);
    }
    Split best = available;
    for (int canary = 1; canary <= available.canary; canary++) {
      for (int others = Math.max(1, floor - canary); others <= available.others; others++) {
        Split split = new Split(canary, others);
        double gain = Math.abs(best.share() - share) - Math.abs(split.share() - share);
        if (gain > SAME || (gain > -SAME && split.total() < best.total())) {
          best = split;
        }
      }
    }
    return best;
  }

  int total() {
    return canary + others;
  }

  double share() {
    return (double) canary / total();
  }
}
