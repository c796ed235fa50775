package dev.harrier.harness.wire.amqp;

import java.util.List;

/**
 * The moment at which an aimed fault landed.
 *
 * @param held the messages that the target had been given and had not settled
 */
public record InFlightSnapshot(long atMicros, List<Integer> held) {}
