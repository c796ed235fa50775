package dev.harrier.reports.summary;

import org.jspecify.annotations.Nullable;

/**
 * The servers that the run used.
 *
 * @param kind {@code native}, {@code docker} or {@code external}
 * @param rabbitmq the broker's version
 * @param redis its version, if the run had one
 * @param network what carried network faults: {@code toxiproxy} or {@code relay}
 * @param nodes how many broker nodes
 */
public record StackInfo(
    String kind, String rabbitmq, @MayBeAbsent @Nullable String redis, String network, int nodes) {}
