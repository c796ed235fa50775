package dev.harrier.reports.summary;

/**
 * Counts of message ids. Each sent id is confirmed, refused or unknown. Each confirmed id has one
 * fate: applied, parked, expired, remaining or lost, unless it is unaccounted for.
 *
 * @param refused every attempt to publish was returned
 * @param unknown neither confirmed nor refused
 * @param lost proved lost
 * @param unaccounted not found, on evidence too incomplete to call them lost
 * @param duplicated ids with more than one effect
 * @param unexpected effects of refused, never-sent or poison ids
 * @param redelivered deliveries that the broker marked as repeats, which is legal
 * @param neverFinished messages that gave no latency sample because they were never done, apart
 *     from the unaccounted
 */
public record Messages(
    long sent,
    long confirmed,
    long refused,
    long unknown,
    long applied,
    long parked,
    long expired,
    long remaining,
    long lost,
    @MayBeAbsent long unaccounted,
    long duplicated,
    long unexpected,
    long redelivered,
    long neverFinished) {}
