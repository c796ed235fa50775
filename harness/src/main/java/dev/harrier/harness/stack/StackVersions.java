package dev.harrier.harness.stack;

import java.util.Map;
import java.util.Optional;

/**
 * What a started stack is made of; programs are given by their versions.
 *
 * @param stores those that are always started, by title
 */
public record StackVersions(
    StackKind kind,
    String rabbitmq,
    Map<String, String> stores,
    Optional<String> toxiproxy,
    int nodes) {}
