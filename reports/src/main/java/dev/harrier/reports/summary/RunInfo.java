package dev.harrier.reports.summary;

import org.jspecify.annotations.Nullable;

/**
 * Which run this was.
 *
 * @param startedAt an ISO-8601 instant in UTC, as {@code Instant.toString()} gives
 * @param command the command line that repeats the run
 */
public record RunInfo(
    @MayBeAbsent @Nullable String label,
    @MayBeAbsent @Nullable String gitRevision,
    long seed,
    String startedAt,
    long durationMillis,
    String harrierVersion,
    String javaVersion,
    String command) {}
