package dev.harrier.consumer;

import java.time.Duration;

/**
 * How busy a consumer is.
 *
 * @param queueDepth ready messages at the last look, or -1 before the first
 * @param meanHandling a moving average of the handler's time
 * @param cpu the cores that the whole process has lately used: 0.5 is half of one
 */
public record Load(long queueDepth, Duration meanHandling, double cpu) {}
