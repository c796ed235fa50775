package dev.harrier.harness.stack;

/** A route from an exchange to a queue, or to another exchange. */
public record Binding(String source, String destination, boolean toQueue, String routingKey) {}
