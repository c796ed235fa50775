package dev.harrier.consumer;

import java.time.Instant;

/**
 * One change in a consumer. An incident that leaves the state as it was, such as a handler's
 * overrun, has {@code from} equal to {@code to}.
 *
 * @param operator who asked for it, or {@code harrier} where the library acted by itself
 */
public record AuditEvent(
    Instant time,
    Identity identity,
    State from,
    State to,
    String reason,
    String operator,
    Load load) {}
