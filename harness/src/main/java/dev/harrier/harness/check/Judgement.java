package dev.harrier.harness.check;

import dev.harrier.reports.summary.Summary;

/**
 * All that a ledger proves.
 *
 * @param latencyLog an HdrHistogram interval log of scheduled-send-to-done latency
 * @param confirmLog the same for confirm latency
 */
public record Judgement(Summary summary, String latencyLog, String confirmLog) {}
