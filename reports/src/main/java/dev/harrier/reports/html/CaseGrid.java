package dev.harrier.reports.html;

import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Steps.Case;
import dev.harrier.reports.summary.Steps.Outcome;
import dev.harrier.reports.summary.Steps.Step;
import dev.harrier.reports.summary.Steps.Trial;
import java.util.List;
import java.util.stream.Stream;

/** How the grid of steps and faults shows its cases. */
public final class CaseGrid {
  private CaseGrid() {}

  /** The end of the ids of a case's cell and of its trials. */
  public static String anchor(Step step, Case tried) {
    return step.number() + "-" + tried.fault().text();
  }

  /** The class that gives an outcome its colour. */
  public static String tone(Outcome outcome) {
    return switch (outcome) {
      case LOST, DUPLICATED, UNEXPECTED, WRONG, REORDERED, STUCK -> "bad";
      case MISSED, UNKNOWN -> "doubt";
      case REPEATED, PARKED -> "aside";
      case SAFE -> "good";
    };
  }

  public static String symbol(Outcome outcome) {
    return switch (outcome) {
      case LOST, DUPLICATED, UNEXPECTED, WRONG, REORDERED, STUCK -> "✗";
      case MISSED, UNKNOWN -> "?";
      case REPEATED, PARKED, SAFE -> "✓";
    };
  }

  /** The outcomes that some case or trial has, gravest first. */
  public static List<Outcome> outcomes(Steps steps) {
    return steps.handler().stream()
        .flatMap(step -> step.cases().stream())
        .flatMap(
            each ->
                Stream.concat(
                    Stream.of(each.outcome()), each.trials().stream().map(Trial::outcome)))
        .distinct()
        .sorted()
        .toList();
  }

  /** Whether the fault did harm under a backlog, and none to a message that came alone. */
  public static boolean needsBacklog(Case tried) {
    return tried.outcome().unsafe()
        && tried.trials().stream()
            .anyMatch(trial -> !trial.underBacklog() && trial.outcome() == Outcome.SAFE)
        && tried.trials().stream()
            .filter(trial -> trial.outcome().unsafe())
            .allMatch(Trial::underBacklog);
  }
}
