package dev.harrier.harness.subject;

import dev.harrier.harness.input.Default;
import org.jspecify.annotations.Nullable;

/**
 * One item of a subject file's list of queues: a queue that takes a share of the load.
 *
 * @param routingKey by default the queue's name
 * @param messages by default those at the top of the file
 */
public record InputSpec(
    String queue,
    @Default("''") String exchange,
    @Nullable String routingKey,
    @Nullable MessageSpec messages) {}
