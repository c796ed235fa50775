package dev.harrier.consumer.internal.outbox;

import java.time.Duration;

/** What {@link dev.harrier.consumer.Outbox.Builder} collects. */
record OutboxConfig(
    String name, Duration pollEvery, Duration timeout, Duration drainDeadline, boolean relays) {}
