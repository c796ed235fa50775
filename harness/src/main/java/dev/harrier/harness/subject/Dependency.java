package dev.harrier.harness.subject;

/** A server of the user's own that a service calls. */
public record Dependency(String address) {}
