package dev.harrier.reports.summary;

/**
 * The machine that the run used.
 *
 * @param cpu the processor's model name
 */
public record Hardware(String os, String arch, String cpu, int cores, long memoryBytes) {}
