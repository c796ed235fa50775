package dev.harrier.reports.summary;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Everything that is reported about one run. The component names are the keys of {@code
 * summary.json}. Throughout, a moment in millis counts from the start of the load, and is negative
 * before it.
 *
 * @param format {@link #FORMAT} for a new summary
 * @param reason why the run got its verdict, in one sentence
 * @param causes why a failed run failed, gravest first; empty where a stored summary has none
 * @param doubts what made the run inconclusive, one sentence each
 * @param steps absent unless the scenario tried every step
 * @param latencyMicros from scheduled send until done; absent for an auto-ack subject
 * @param confirmLatencyMicros from scheduled send until the broker's confirm
 * @param hops empty unless the subject is a pipeline
 * @param throughputPerSecond messages completed each second, over the whole run
 * @param stories the first offending messages
 * @param load the load's settings as text, such as {@code rate}, {@code size}, {@code consumers}
 *     and {@code queue.type}. Runs that differ in any but {@code work} have incomparable figures.
 */
public record Summary(
    int format,
    String scenario,
    String description,
    Subject subject,
    Verdict verdict,
    String reason,
    @MayBeAbsent List<Cause> causes,
    List<Check> checks,
    List<String> doubts,
    Messages messages,
    List<Fault> faults,
    @MayBeAbsent @Nullable Steps steps,
    @MayBeAbsent @Nullable Latency latencyMicros,
    @MayBeAbsent @Nullable Latency confirmLatencyMicros,
    @MayBeAbsent List<Hop> hops,
    double throughputPerSecond,
    List<Phase> phases,
    Timeline timeline,
    List<Lane> lanes,
    List<Story> stories,
    List<Finding> findings,
    List<LogExcerpt> logs,
    RunInfo run,
    StackInfo stack,
    Hardware hardware,
    List<ShortenedTimer> shortenedTimers,
    List<String> notes,
    Map<String, String> load) {

  /** The format that this release writes, and the newest that it reads. */
  public static final int FORMAT = 1;

  public Summary {
    causes = List.copyOf(Objects.requireNonNullElse(causes, List.of()));
    hops = List.copyOf(Objects.requireNonNullElse(hops, List.of()));
    checks = List.copyOf(checks);
    doubts = List.copyOf(doubts);
    faults = List.copyOf(faults);
    phases = List.copyOf(phases);
    lanes = List.copyOf(lanes);
    stories = List.copyOf(stories);
    findings = List.copyOf(findings);
    logs = List.copyOf(logs);
    shortenedTimers = List.copyOf(shortenedTimers);
    notes = List.copyOf(notes);
    load = Collections.unmodifiableMap(new TreeMap<>(load));
  }
}
