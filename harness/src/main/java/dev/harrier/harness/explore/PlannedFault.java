package dev.harrier.harness.explore;

import org.jspecify.annotations.Nullable;

/**
 * One fault of a random schedule.
 *
 * @param target an instance, or null for what all of them share
 * @param gapMillis from the recovery before it on the same target, or else from the start
 * @param fault the fault's own keys, as YAML
 */
record PlannedFault(@Nullable String target, int gapMillis, String fault) {}
