package dev.harrier.reports.compare;

/**
 * How large a change must be to matter. It must pass both limits.
 *
 * @param relative a fraction of the baseline
 * @param absolute in the metric's unit
 */
public record Threshold(double relative, double absolute) {
  boolean isPassedBy(double change, double baseline) {
    return change > absolute && change > relative * baseline;
  }
}
