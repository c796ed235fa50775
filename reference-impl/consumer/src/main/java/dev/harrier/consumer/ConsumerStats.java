package dev.harrier.consumer;

import java.time.Duration;

/**
 * A consumer's counts since it started, and its gauges.
 *
 * @param received deliveries from the broker
 * @param applied messages whose effect happened here
 * @param duplicates deliveries that the inbox already knew
 * @param retried failures that got another attempt: by a confirmed copy, or in place
 * @param parked messages whose copy in the parking queue was confirmed
 * @param overruns handlers that ran past their timeout or a drain's deadline
 * @param held deliveries not yet settled
 * @param prefetch the present subscription's limit, or 0 with no subscription
 * @param queueDepth ready messages at the last look, or -1 before the first
 * @param meanHandling a moving average of the handler's time
 * @param stalled for how long it has held work and finished none
 */
public record ConsumerStats(
    long received,
    long applied,
    long duplicates,
    long retried,
    long parked,
    long overruns,
    int held,
    int prefetch,
    long queueDepth,
    Duration meanHandling,
    Duration stalled) {}
