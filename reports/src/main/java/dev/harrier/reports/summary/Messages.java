package dev.harrier.reports.summary;

import org.jspecify.annotations.Nullable;

/**
 * Counts of message ids. Each sent id is confirmed, refused or unknown. Each confirmed id has one
 * fate: applied, parked, expired, remaining or lost, unless it is unaccounted for.
 *
 * @param refused every attempt to publish was returned
 * @param unknown neither confirmed nor refused
 * @param lost proved lost. This includes an unconfirmed id that has only some of its effects.
 * @param unaccounted not found, on evidence too incomplete to call them lost
 * @param duplicated ids that had an effect more than once
 * @param unexpected effects of refused, never-sent or poison ids
 * @param wrong ids with an effect that holds a wrong value; absent unless values were checked
 * @param reordered ids that took effect after a later one of their key; absent unless the subject
 *     promises order and its effects show it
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
    @MayBeAbsent @Nullable Long wrong,
    @MayBeAbsent @Nullable Long reordered,
    long redelivered,
    long neverFinished) {}
