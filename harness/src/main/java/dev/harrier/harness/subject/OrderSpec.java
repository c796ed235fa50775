package dev.harrier.harness.subject;

/** The promise that the effects of one key come in the order sent. */
public record OrderSpec(int keys) {}
