package dev.harrier.reports.summary;

/**
 * A risky habit seen on the wire.
 *
 * @param key stable across releases, such as {@code no-heartbeat}
 */
public record Finding(String key, String title, String evidence, String remedy) {}
