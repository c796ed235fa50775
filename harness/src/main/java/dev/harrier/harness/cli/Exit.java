package dev.harrier.harness.cli;

import dev.harrier.reports.summary.Verdict;
import java.util.Collection;

/** The exit codes. */
final class Exit {
  static final int PASS = 0;
  static final int FAIL = 1;
  static final int USAGE = 2;
  static final int INCONCLUSIVE = 3;

  private Exit() {}

  /** A scenario that did not apply fails nothing, but something must have passed for a pass. */
  static int of(Collection<Verdict> verdicts) {
    if (verdicts.contains(Verdict.FAIL)) {
      return FAIL;
    }
    return verdicts.contains(Verdict.PASS) && !verdicts.contains(Verdict.INCONCLUSIVE)
        ? PASS
        : INCONCLUSIVE;
  }
}
