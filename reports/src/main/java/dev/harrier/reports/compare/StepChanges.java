package dev.harrier.reports.compare;

import dev.harrier.reports.format.StepWords;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Steps.Case;
import dev.harrier.reports.summary.Steps.Gap;
import dev.harrier.reports.summary.Steps.Outcome;
import dev.harrier.reports.summary.Steps.Step;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a handler changed between two releases. It only informs: the verdicts decide the gate. A side
 * has every step and gap that any of its runs has, and each case's gravest outcome.
 */
final class StepChanges {
  /**
   * What makes a step the same in two runs. Its number does not, since a new step moves the rest.
   *
   * @param earlier how many steps before it on its path have the same server and label
   */
  private record StepKey(Steps.Section section, String server, String label, long earlier) {
    static StepKey of(Step step, Steps steps) {
      long earlier =
          steps.in(step.section()).stream()
              .filter(each -> each.number() < step.number())
              .filter(each -> each.server().equals(step.server()))
              .filter(each -> each.label().equals(step.label()))
              .count();
      return new StepKey(step.section(), step.server(), step.label(), earlier);
    }
  }

  private record CaseKey(StepKey step, Steps.Fault fault) {}

  private record GapKey(StepKey step, boolean before, String pattern) {}

  private record SeenCase(Step step, Outcome outcome) {}

  private record SeenGap(Gap gap, Steps run) {}

  private static final class Side {
    final Map<StepKey, Step> steps = new LinkedHashMap<>();
    final Map<CaseKey, SeenCase> cases = new LinkedHashMap<>();
    final Map<GapKey, SeenGap> gaps = new LinkedHashMap<>();

    Side(Repeats repeats) {
      repeats.summaries().stream()
          .flatMap(run -> Stream.ofNullable(run.steps()))
          .forEach(this::add);
    }

    private void add(Steps run) {
      for (Step step : run.handler()) {
        StepKey key = StepKey.of(step, run);
        steps.putIfAbsent(key, step);
        for (Case tried : step.cases()) {
          cases.merge(
              new CaseKey(key, tried.fault()),
              new SeenCase(step, tried.outcome()),
              BinaryOperator.minBy(Comparator.comparing(SeenCase::outcome)));
        }
        for (Gap gap : run.gaps()) {
          if (gap.step() == step.number()) {
            gaps.putIfAbsent(new GapKey(key, gap.before(), gap.pattern()), new SeenGap(gap, run));
          }
        }
      }
    }
  }

  private StepChanges() {}

  /** One sentence for each change, gravest first. There are none unless both sides traced steps. */
  static List<String> between(@Nullable Repeats baseline, @Nullable Repeats candidate) {
    if (baseline == null || candidate == null) {
      return List.of();
    }
    Side before = new Side(baseline);
    Side after = new Side(candidate);
    if (before.steps.isEmpty() || after.steps.isEmpty()) {
      return List.of();
    }
    List<String> changes = new ArrayList<>();
    onlyIn(after.gaps, before.gaps)
        .forEach(seen -> changes.add("New gap. " + StepWords.describe(seen.gap(), seen.run())));
    after.cases.forEach(
        (key, now) -> {
          SeenCase earlier = before.cases.get(key);
          if (now.outcome().unsafe() && (earlier == null || earlier.outcome() != now.outcome())) {
            changes.add(describe(key.fault(), earlier, now));
          }
        });
    // A candidate that does not pass may lack a gap only because its case missed, or the gap moved.
    if (candidate.verdict() == Verdict.PASS) {
      onlyIn(before.gaps, after.gaps)
          .map(seen -> StepWords.place(seen.gap(), seen.run()))
          .distinct()
          .forEach(place -> changes.add("No longer unsafe: the baseline's gap " + place + "."));
    }
    onlyIn(after.steps, before.steps)
        .forEach(step -> changes.add("Added: " + StepWords.name(step) + "."));
    onlyIn(before.steps, after.steps)
        .forEach(step -> changes.add("Gone: the baseline's " + StepWords.name(step) + "."));
    return changes;
  }

  private static String describe(Steps.Fault fault, @Nullable SeenCase earlier, SeenCase now) {
    return "%s at %s went from %s to %s."
        .formatted(
            StepWords.title(fault),
            StepWords.name(now.step()),
            earlier == null ? "not tried" : Words.nameOf(earlier.outcome()),
            Words.nameOf(now.outcome()));
  }

  private static <K, V> Stream<V> onlyIn(Map<K, V> side, Map<K, V> other) {
    return side.entrySet().stream()
        .filter(each -> !other.containsKey(each.getKey()))
        .map(Map.Entry::getValue);
  }
}
