package dev.harrier.reports.compare;

import dev.harrier.reports.summary.Spelling;

/** What a comparison means for CI, from best to worst. Only {@link #PASS} passes. */
public enum Gate implements Spelling {
  PASS,
  /** The runs cannot show whether the candidate is sound. */
  INCONCLUSIVE,
  /** The candidate fails a scenario, lacks one, or is measurably worse. */
  REGRESSION
}
