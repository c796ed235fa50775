package dev.harrier.reports.merge;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.suite.ShardRecord.WholeLoad;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Check.Outcome;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.LogExcerpt;
import dev.harrier.reports.summary.RunInfo;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One run made of the parts of a split load. Each part was judged on its own ledger, and the whole
 * is as bad as its worst part.
 *
 * @param parts at least one, and fewer than {@code count} where shards are missing
 */
record JointRun(List<LoadPart> parts, int count, WholeLoad load) {
  /** The load setting that keeps its figures from being compared with those of another split. */
  private static final String SHARDS = "shards";

  private static final List<Outcome> WORST_FIRST =
      List.of(Outcome.BROKEN, Outcome.UNKNOWN, Outcome.HELD, Outcome.NOT_JUDGED);

  /** Known only where every shard offered its load. */
  Optional<Overlap> overlap() {
    return parts.size() == count && summaries().allMatch(run -> run.messages().sent() > 0)
        ? Optional.of(Overlap.of(parts, load.lengthMillis()))
        : Optional.empty();
  }

  Summary summary() {
    LoadPart worst =
        Collections.min(
            parts,
            Comparator.comparingInt(part -> Repeats.WORST_FIRST.indexOf(part.summary().verdict())));
    Summary model = worst.summary();
    List<String> doubts = doubts();
    Verdict verdict =
        model.verdict() == Verdict.FAIL || doubts.isEmpty()
            ? model.verdict()
            : Verdict.INCONCLUSIVE;
    Totals totals = new Totals(summaries().toList());
    JointTimeline time = new JointTimeline(parts);
    Map<String, String> settings = new LinkedHashMap<>(load.settings());
    settings.put(SHARDS, Integer.toString(count));
    return new Summary(
        Summary.FORMAT,
        model.scenario(),
        model.description(),
        model.subject(),
        verdict,
        verdict == model.verdict() ? reason(worst) : doubts.get(0),
        parts.stream().flatMap(JointRun::causes).toList(),
        checks(),
        doubts,
        totals.messages(),
        time.faults(),
        null,
        totals.latency(Summary::latencyMicros),
        totals.latency(Summary::confirmLatencyMicros),
        totals.hops(),
        time.throughputPerSecond(),
        List.of(),
        time.timeline(),
        time.lanes(),
        time.stories(),
        findings(),
        parts.stream().flatMap(JointRun::logs).toList(),
        runInfo(model.run(), time),
        model.stack(),
        model.hardware(),
        model.shortenedTimers(),
        notes(time),
        settings);
  }

  private String reason(LoadPart worst) {
    return switch (worst.summary().verdict()) {
      case PASS -> "Each of " + Words.count(count, "shard") + " passed. " + overlap().orElseThrow();
      case NOT_APPLICABLE -> worst.summary().reason();
      case FAIL, INCONCLUSIVE -> worst.named(worst.summary().reason());
    };
  }

  private List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    parts.forEach(part -> part.summary().doubts().forEach(doubt -> doubts.add(part.named(doubt))));
    if (parts.size() < count) {
      doubts.add("Only %d of %d shards have a verdict.".formatted(parts.size(), count));
    } else if (overlap().isPresent() && !overlap().get().isEnough()) {
      doubts.add(
          overlap().get()
              + " That is under half, so the broker did not bear the whole load. Start the shards"
              + " together, or raise load.duration.");
    } else if (overlap().isEmpty()
        && summaries().anyMatch(run -> run.verdict() != Verdict.NOT_APPLICABLE)) {
      doubts.add("Not every shard offered its load.");
    }
    return doubts;
  }

  /** Each expectation with its worst outcome, and what each shard measured. */
  private List<Check> checks() {
    Map<List<String>, List<Check>> alike = new LinkedHashMap<>();
    summaries()
        .flatMap(run -> run.checks().stream())
        .forEach(
            check ->
                alike
                    .computeIfAbsent(
                        List.of(check.key(), check.expected()), unused -> new ArrayList<>())
                    .add(check));
    return alike.values().stream().map(JointRun::joined).toList();
  }

  private static Check joined(List<Check> checks) {
    Check worst =
        Collections.min(
            checks, Comparator.comparingInt(check -> WORST_FIRST.indexOf(check.outcome())));
    String measured = checks.stream().map(Check::measured).collect(Collectors.joining("; "));
    return new Check(worst.key(), worst.expected(), measured, worst.outcome(), worst.note());
  }

  private static Stream<Cause> causes(LoadPart part) {
    return part.summary().causes().stream()
        .map(
            cause ->
                new Cause(
                    cause.key(),
                    cause.check(),
                    cause.messages(),
                    cause.title(),
                    part.named(cause.evidence()),
                    cause.remedy()));
  }

  private static Stream<LogExcerpt> logs(LoadPart part) {
    return part.summary().logs().stream()
        .map(
            log ->
                new LogExcerpt(
                    JointTimeline.instanceName(part, log.source()), log.caption(), log.lines()));
  }

  private List<Finding> findings() {
    Map<String, Finding> first = new LinkedHashMap<>();
    for (LoadPart part : parts) {
      for (Finding each : part.summary().findings()) {
        first.putIfAbsent(
            each.key(),
            new Finding(each.key(), each.title(), part.named(each.evidence()), each.remedy()));
      }
    }
    return List.copyOf(first.values());
  }

  private RunInfo runInfo(RunInfo worst, JointTimeline time) {
    LoadPart earliest = Collections.min(parts, Comparator.comparingLong(time::offsetOf));
    return new RunInfo(
        worst.label(),
        worst.gitRevision(),
        worst.seed(),
        earliest.summary().run().startedAt(),
        time.durationMillis(),
        worst.harrierVersion(),
        worst.javaVersion(),
        worst.command());
  }

  private List<String> notes(JointTimeline time) {
    List<String> notes = new ArrayList<>();
    overlap().ifPresent(overlap -> notes.add(overlap.toString()));
    notes.add(
        "Counts and histograms are the shards' sums. Each expectation was judged in each shard, and"
            + " the timeline's percentiles are the highest shard's. The hardware, the seed and the"
            + " command are those of one shard.");
    for (LoadPart part : parts) {
      notes.add(
          part.named(
              "%s, with %s sent from %s on. Its report is %s in the merged folder."
                  .formatted(
                      Words.nameOf(part.summary().verdict()),
                      Words.count(part.summary().messages().sent(), "message"),
                      Words.moment(time.offsetOf(part)),
                      part.page())));
    }
    for (LoadPart part : parts) {
      part.summary().notes().stream()
          .map(
              note ->
                  summaries().allMatch(run -> run.notes().contains(note)) ? note : part.named(note))
          .forEach(notes::add);
    }
    return notes.stream().distinct().toList();
  }

  private Stream<Summary> summaries() {
    return parts.stream().map(LoadPart::summary);
  }
}
