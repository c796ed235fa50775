package dev.harrier.harness.check.explain;

/** An instance, and a time on the ledger's clock at which something went wrong there. */
public record Moment(String instance, long micros) {}
