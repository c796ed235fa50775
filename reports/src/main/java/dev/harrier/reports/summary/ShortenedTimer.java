package dev.harrier.reports.summary;

/** A timer that the run set below its usual value to save time. */
public record ShortenedTimer(String name, String usual, String used) {}
