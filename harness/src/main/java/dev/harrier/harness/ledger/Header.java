package dev.harrier.harness.ledger;

import dev.harrier.reports.summary.Hardware;
import dev.harrier.reports.summary.ShortenedTimer;
import dev.harrier.reports.summary.StackInfo;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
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
    String command) {
  /** For a ledger that no run wrote, such as a test's or a benchmark's. */
  public static Header synthetic(
      boolean exactlyOnce, Map<String, Long> limits, long startedEpochMillis) {
    return new Header(
        "test",
        "",
        "subject",
        exactlyOnce,
        new TreeMap<>(limits),
        new TreeMap<>(),
        List.of(),
        null,
        null,
        1,
        "TEXT",
        startedEpochMillis,
        "1",
        "17",
        new StackInfo("native", "4", null, "relay", 1),
        new Hardware("os", "arch", "cpu", 2, 1),
        "command");
  }
}
