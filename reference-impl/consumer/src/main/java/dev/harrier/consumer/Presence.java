package dev.harrier.consumer;

import java.time.Duration;
import java.time.Instant;

/**
 * What a live consumer last said of itself.
 *
 * @param heartbeat when it said so, by its own clock
 * @param held deliveries not yet settled
 * @param applied messages whose effect happened there since it started
 * @param stalled for how long it has held work and finished none
 */
public record Presence(
    Identity identity,
    State state,
    Instant heartbeat,
    Load load,
    int held,
    long applied,
    Duration stalled) {}
