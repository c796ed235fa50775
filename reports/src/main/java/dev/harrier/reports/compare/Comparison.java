package dev.harrier.reports.compare;

import dev.harrier.reports.compare.Figure.Status;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A candidate judged against a baseline. The component names are the keys of {@code
 * comparison.json}.
 *
 * @param caveats what the gate could not judge, one sentence each
 * @param scenarios worst first
 */
public record Comparison(
    int format,
    Gate gate,
    String reason,
    List<String> caveats,
    Release baseline,
    Release candidate,
    Map<Metric, Threshold> thresholds,
    List<ScenarioComparison> scenarios) {

  private static final int FORMAT = 1;

  /**
   * The chance of a false regression, shared among all figures by weight (Bonferroni). It is under
   * one in twenty by enough to pay for the second bound that {@link Interval} takes.
   */
  private static final double RISK = 0.035;

  public static Comparison of(Release baseline, Release candidate, Thresholds thresholds) {
    Set<String> names = new TreeSet<>(baseline.scenarios().keySet());
    names.addAll(candidate.scenarios().keySet());
    List<ScenarioPair> pairs =
        names.stream()
            .map(
                name ->
                    ScenarioPair.of(
                        name, baseline.scenarios().get(name), candidate.scenarios().get(name)))
            .toList();
    int weight =
        pairs.stream()
            .flatMap(pair -> pair.figures().stream())
            .filter(FigureComparison::hasSpread)
            .mapToInt(figure -> figure.measure().metric().weight)
            .sum();
    List<ScenarioComparison> judged =
        pairs.stream().map(pair -> pair.judge(thresholds, RISK / Math.max(1, weight))).toList();
    // Repeats ask whether latency got worse. If no scenario can answer that, the gate must not
    // pass.
    Gate unjudged =
        judged.stream().anyMatch(ScenarioComparison::judgedLatency) ? Gate.PASS : Gate.INCONCLUSIVE;
    List<ScenarioComparison> scenarios =
        judged.stream()
            .map(
                each ->
                    each.gate() == Gate.PASS && each.asksForLatency() && !each.judgedLatency()
                        ? each.withUnjudgedLatency(unjudged)
                        : each)
            .sorted(Comparator.comparing(ScenarioComparison::gate).reversed())
            .toList();
    Gate gate = scenarios.get(0).gate();
    String reason = reason(gate, scenarios);
    if (gate == Gate.PASS
        && candidate.summaries().stream().noneMatch(run -> run.verdict() == Verdict.PASS)) {
      gate = Gate.INCONCLUSIVE;
      reason = "No scenario applied to the candidate, so nothing was judged.";
    }
    reason += BrokerChange.between(baseline, candidate);
    Map<Metric, Threshold> limits = new TreeMap<>();
    EnumSet.allOf(Metric.class).forEach(metric -> limits.put(metric, thresholds.of(metric)));
    return new Comparison(
        FORMAT, gate, reason, caveats(scenarios), baseline, candidate, limits, scenarios);
  }

  private static String reason(Gate gate, List<ScenarioComparison> scenarios) {
    String all = Words.count(scenarios.size(), "scenario");
    boolean latencyJudged = scenarios.stream().anyMatch(ScenarioComparison::judgedLatency);
    if (gate == Gate.PASS) {
      return latencyJudged
          ? "No regression was found in " + all + "." + unjudgedLatency(scenarios)
          : "Only correctness was judged, and it holds in "
              + all
              + (scenarios.stream().allMatch(ScenarioComparison::hasSteps)
                  ? "."
                  : ". Judging latency needs repeats on both sides.");
    }
    if (gate == Gate.INCONCLUSIVE
        && scenarios.stream()
            .allMatch(
                each -> Correctness.of(each.baseline(), each.candidate()).gate() == Gate.PASS)) {
      return "No latency figure could be judged, even with the repeats, so a slowdown is not ruled out.";
    }
    List<String> names =
        scenarios.stream()
            .filter(each -> each.gate() == gate)
            .map(ScenarioComparison::scenario)
            .toList();
    return "The gate %s on %d of %s: %s."
        .formatted(
            gate == Gate.REGRESSION ? "fails" : "cannot decide",
            names.size(),
            all,
            Words.list(names));
  }

  private static String unjudgedLatency(List<ScenarioComparison> scenarios) {
    List<String> names =
        scenarios.stream()
            .filter(each -> !each.figures().isEmpty() && !each.judgedLatency())
            .map(ScenarioComparison::scenario)
            .toList();
    return names.isEmpty() ? "" : " No latency could be judged in " + Words.list(names) + ".";
  }

  private static List<String> caveats(List<ScenarioComparison> scenarios) {
    List<Figure> figures = scenarios.stream().flatMap(each -> each.figures().stream()).toList();
    List<String> caveats = new ArrayList<>();
    for (Status status : Status.values()) {
      List<Figure> alike = figures.stream().filter(figure -> figure.status() == status).toList();
      String caveat =
          switch (status) {
            case TOO_NOISY_TO_TELL -> "Too noisy to tell: %s. More repeats narrow the intervals.";
            case ADVISORY -> "Advisory: %s. Run both sides with --repeat 3 to judge them.";
            case NOT_JUDGED -> "Not judged: %s, because %s.";
            case WORSE, BETTER, NO_WORSE -> "";
          };
      if (!alike.isEmpty() && !caveat.isEmpty()) {
        caveats.add(
            caveat.formatted(
                alike.size() + " of " + Words.count(figures.size(), "figure"),
                alike.stream().map(Figure::note).distinct().collect(Collectors.joining("; "))));
      }
    }
    return caveats;
  }
}
