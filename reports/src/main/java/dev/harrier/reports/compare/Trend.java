package dev.harrier.reports.compare;

import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each scenario's figures across releases, oldest first. It judges nothing. */
public record Trend(List<Release> releases, List<History> scenarios) {
  /**
   * One scenario across the releases.
   *
   * @param steps one for each release
   */
  public record History(String scenario, List<Measure> measures, List<Step> steps) {}

  /**
   * One release of a scenario.
   *
   * @param repeats null if the release lacks the scenario
   * @param differences from the last release before it that had the scenario
   */
  public record Step(String release, @Nullable Repeats repeats, List<Difference> differences) {
    /** Whether its figures can be compared with those of the release before it. */
    public boolean comparable() {
      return differences.stream().noneMatch(Difference::incomparable);
    }

    public List<Summary> measured() {
      return repeats == null || repeats.verdict() == Verdict.NOT_APPLICABLE
          ? List.of()
          : repeats.measured();
    }
  }

  public static Trend of(List<Release> releases) {
    return new Trend(
        releases,
        releases.stream()
            .flatMap(release -> release.scenarios().keySet().stream())
            .distinct()
            .sorted()
            .map(scenario -> history(scenario, releases))
            .toList());
  }

  private static History history(String scenario, List<Release> releases) {
    List<Step> steps = new ArrayList<>();
    List<Summary> previous = List.of();
    for (Release release : releases) {
      Step step = new Step(release.name(), release.scenarios().get(scenario), List.of());
      List<Summary> runs = step.measured();
      if (!runs.isEmpty()) {
        if (!previous.isEmpty()) {
          step = new Step(step.release(), step.repeats(), Difference.between(previous, runs));
        }
        previous = runs;
      }
      steps.add(step);
    }
    return new History(
        scenario,
        Measure.in(steps.stream().flatMap(step -> step.measured().stream()).toList()),
        steps);
  }
}
