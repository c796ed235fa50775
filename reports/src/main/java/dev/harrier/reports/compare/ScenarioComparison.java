package dev.harrier.reports.compare;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One scenario on both sides. A side is null if it lacks the scenario.
 *
 * @param stepChanges how the handler's steps and their safety changed, one sentence each
 */
public record ScenarioComparison(
    String scenario,
    Gate gate,
    String reason,
    List<String> stepChanges,
    List<Difference> differences,
    List<Figure> figures,
    @JsonIgnore @Nullable Repeats baseline,
    @JsonIgnore @Nullable Repeats candidate) {

  @JsonProperty
  public List<Verdict> baselineVerdicts() {
    return verdicts(baseline);
  }

  @JsonProperty
  public List<Verdict> candidateVerdicts() {
    return verdicts(candidate);
  }

  /** Whether a reader should see it even in a long comparison. */
  public boolean needsAttention() {
    return gate != Gate.PASS || !stepChanges.isEmpty();
  }

  boolean hasSteps() {
    return Stream.of(baseline, candidate).anyMatch(side -> side != null && side.hasSteps());
  }

  /**
   * Whether both sides repeated a scenario that has figures, which asks for latency to be judged.
   */
  boolean asksForLatency() {
    return !hasSteps()
        && Stream.of(baseline, candidate)
            .allMatch(
                side ->
                    side != null
                        && side.runs().size() > 1
                        && side.verdict() != Verdict.NOT_APPLICABLE);
  }

  boolean judgedLatency() {
    return figures.stream().anyMatch(Figure::isJudgedLatency);
  }

  /** This scenario with a note that no latency was judged, and with the gate that follows. */
  ScenarioComparison withUnjudgedLatency(Gate value) {
    return new ScenarioComparison(
        scenario,
        value,
        reason + " No latency figure could be judged.",
        stepChanges,
        differences,
        figures,
        baseline,
        candidate);
  }

  private static List<Verdict> verdicts(@Nullable Repeats side) {
    return side == null ? List.of() : side.summaries().stream().map(Summary::verdict).toList();
  }

  /** The counts of every run on either side. */
  public List<Messages> messages() {
    return Stream.of(baseline, candidate)
        .filter(Objects::nonNull)
        .flatMap(side -> side.messages().stream())
        .toList();
  }
}
