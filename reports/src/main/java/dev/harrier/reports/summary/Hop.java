package dev.harrier.reports.summary;

/**
 * The latency at one service of a pipeline. Each message counts once, at its first ack or 2xx
 * there.
 *
 * @param handlingMicros from its delivery to that service
 * @param sinceSentMicros from its scheduled send, and so with all earlier hops and queues
 */
public record Hop(String service, Latency handlingMicros, Latency sinceSentMicros) {}
