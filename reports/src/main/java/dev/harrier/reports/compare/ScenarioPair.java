package dev.harrier.reports.compare;

import dev.harrier.reports.format.Words;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two sides of one scenario, up to the point where its figures are judged. */
record ScenarioPair(
    String scenario,
    @Nullable Repeats baseline,
    @Nullable Repeats candidate,
    List<Difference> differences,
    List<FigureComparison> figures) {

  static ScenarioPair of(String scenario, @Nullable Repeats baseline, @Nullable Repeats candidate) {
    if (baseline == null
        || candidate == null
        || baseline.verdict() == Verdict.NOT_APPLICABLE
        || candidate.verdict() == Verdict.NOT_APPLICABLE) {
      return new ScenarioPair(scenario, baseline, candidate, List.of(), List.of());
    }
    List<Summary> before = baseline.measured();
    List<Summary> after = candidate.measured();
    List<Difference> differences = Difference.between(before, after);
    if (baseline.hasSteps() || candidate.hasSteps()) {
      return new ScenarioPair(scenario, baseline, candidate, differences, List.of());
    }
    String obstacle = obstacle(baseline, candidate, differences);
    return new ScenarioPair(
        scenario,
        baseline,
        candidate,
        differences,
        Measure.in(Stream.concat(before.stream(), after.stream()).toList()).stream()
            .map(measure -> new FigureComparison(measure, before, after, obstacle))
            .toList());
  }

  private static String obstacle(
      Repeats baseline, Repeats candidate, List<Difference> differences) {
    List<String> names =
        differences.stream().filter(Difference::incomparable).map(Difference::name).toList();
    if (!names.isEmpty()) {
      return "the runs differ in " + Words.list(names);
    }
    // A run that drops messages can be fast because it does.
    if (baseline.with(Verdict.PASS).isEmpty()) {
      return "no baseline run passed";
    }
    return candidate.with(Verdict.PASS).isEmpty() ? "no candidate run passed" : "";
  }

  ScenarioComparison judge(Thresholds thresholds, double riskPerWeight) {
    List<Figure> judged =
        figures.stream().map(figure -> figure.judge(thresholds, riskPerWeight)).toList();
    List<String> worse =
        judged.stream()
            .filter(figure -> figure.status() == Figure.Status.WORSE)
            .map(Figure::describe)
            .toList();
    Correctness correctness = Correctness.of(baseline, candidate);
    Gate gate = correctness.gate();
    String reason = correctness.reason();
    if (!worse.isEmpty()) {
      gate = Gate.REGRESSION;
      reason += " Worse: " + Words.list(worse) + ".";
    }
    return new ScenarioComparison(
        scenario,
        gate,
        reason,
        StepChanges.between(baseline, candidate),
        differences,
        judged,
        baseline,
        candidate);
  }
}
