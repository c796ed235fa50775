package dev.harrier.harness.ledger;

import dev.harrier.reports.summary.Hardware;
import dev.harrier.reports.summary.ShortenedTimer;
import dev.harrier.reports.summary.StackInfo;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What was run and what is expected of it.
 *
 * @param exactlyOnce whether the subject promises that no effect happens twice
 * @param idForm with the seed, what gives each message index its id
 * @param limits the upper bound for each expectation, as a count or in microseconds; one that is
 *     absent is measured and not judged
 */
public record Header(
    String scenario,
    String description,
    String subject,
    boolean exactlyOnce,
    SortedMap<String, Long> limits,
    SortedMap<String, String> settings,
    List<ShortenedTimer> shortenedTimers,
    @Nullable String label,
    @Nullable String revision,
    long seed,
    String idForm,
    long startedEpochMillis,
    String harrierVersion,
    String javaVersion,
    StackInfo stack,
    Hardware hardware,
    String command) {}
