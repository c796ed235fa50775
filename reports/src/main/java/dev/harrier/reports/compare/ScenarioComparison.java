package dev.harrier.reports.compare;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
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

  private static List<Verdict> verdicts(@Nullable Repeats side) {
    return side == null ? List.of() : side.summaries().stream().map(Summary::verdict).toList();
  }
}
