package dev.harrier.harness.stack;

import java.util.Optional;

/** What a started stack is made of; programs are given by their versions. */
public record StackInfo(
    StackKind kind, String rabbitmq, String redis, Optional<String> toxiproxy, int nodes) {}
