package dev.harrier.harness.check;

import dev.harrier.harness.check.steps.FailedCase;
import dev.harrier.reports.summary.Summary;
import java.util.List;

/**
 * All that a ledger proves.
 *
 * @param latencyLog an HdrHistogram interval log of scheduled-send-to-done latency
 * @param confirmLog the same for confirm latency
 */
public record Judgement(
    Summary summary, String latencyLog, String confirmLog, List<FailedCase> failedCases) {}
