package dev.harrier.consumer;

import java.time.Duration;

/**
 * An outbox's numbers. The two counts are this relay's own, and the rest describe the table.
 *
 * @param published publishes that the broker confirmed
 * @param failures publishes that it did not confirm, each of which is tried again
 * @param pending messages in the table
 * @param failing those of them whose last publish failed
 * @param held those of them that wait behind a failing message of their key
 * @param oldest how long ago the first of them was written, or zero
 */
public record OutboxStats(
    long published, long failures, long pending, long failing, long held, Duration oldest) {}
