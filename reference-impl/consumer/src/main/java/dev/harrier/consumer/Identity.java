package dev.harrier.consumer;

/**
 * Which consumer this is, and where it runs.
 *
 * @param address the host's IP address
 * @param version the application's version
 */
public record Identity(
    String instance, String group, String queue, String address, long pid, String version) {}
