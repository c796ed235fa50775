package dev.harrier.harness.stack;

/**
 * A connection as the broker sees it.
 *
 * @param name the broker's name for it
 * @param clientName the name that the client gave it, or the empty string
 */
public record BrokerConnection(String name, String clientName) {}
