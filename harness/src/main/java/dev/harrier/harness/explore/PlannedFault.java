package dev.harrier.harness.explore;

import org.jspecify.annotations.Nullable;

/**
 * One fault of a random schedule.
 *
 * @param target an instance, or null for what all of them share
 * @param gapMillis from the recovery before it on the same target, or else from the start
 * @param fault the fault's own keys, as YAML
 * @param inRecovery whether it runs beside all the others, to strike in the recovery from one
 */
record PlannedFault(@Nullable String target, int gapMillis, String fault, boolean inRecovery) {
  PlannedFault(@Nullable String target, int gapMillis, String fault) {
    this(target, gapMillis, fault, false);
  }
}
