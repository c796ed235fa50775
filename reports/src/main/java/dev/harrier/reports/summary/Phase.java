package dev.harrier.reports.summary;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of the run before, during or after a fault.
 *
 * @param name such as {@code during silent-drop}
 * @param latencyMicros of the messages that were done in the stretch, as on the timeline
 */
public record Phase(
    String name,
    long startMillis,
    long endMillis,
    @MayBeAbsent @Nullable Latency latencyMicros,
    double completedPerSecond) {}
