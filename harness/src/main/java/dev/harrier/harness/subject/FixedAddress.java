package dev.harrier.harness.subject;

import org.jspecify.annotations.Nullable;

/** An address that is built into a service. */
public record FixedAddress(@Nullable String host, @Nullable Integer port) {}
