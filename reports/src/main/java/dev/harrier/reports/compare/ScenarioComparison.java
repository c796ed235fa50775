package dev.harrier.reports.compare;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One scenario on both sides. A side is null if it lacks the scenario. */
public record ScenarioComparison(
    String scenario,
    Gate gate,
    String reason,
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

  /** Whether both sides ran the scenario more than once, which asks for latency to be judged. */
  boolean wasRepeated() {
    return Stream.of(baseline, candidate)
        .allMatch(
            side ->
                side != null && side.runs().size() > 1 && side.verdict() != Verdict.NOT_APPLICABLE);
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
        differences,
        figures,
        baseline,
        candidate);
  }

  private static List<Verdict> verdicts(@Nullable Repeats side) {
    return side == null ? List.of() : side.summaries().stream().map(Summary::verdict).toList();
  }
}
