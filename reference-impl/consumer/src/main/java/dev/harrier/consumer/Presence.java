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
 * @param run tells it from an earlier consumer of the same name
 * @param goal the state that it was last asked for
 * @param order the sequence of the last fleet order that it has seen, or 0
 */
public record Presence(
    Identity identity,
    State state,
    Instant heartbeat,
    Load load,
    int held,
    long applied,
    Duration stalled,
    String run,
    State goal,
    long order) {}
