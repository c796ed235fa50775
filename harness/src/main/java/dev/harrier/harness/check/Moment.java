package dev.harrier.harness.check;

/** An instance, and a time on the ledger's clock at which something went wrong there. */
record Moment(String instance, long micros) {}
