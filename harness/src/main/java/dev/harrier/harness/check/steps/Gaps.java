package dev.harrier.harness.check.steps;

import dev.harrier.harness.check.explain.Trace;
import dev.harrier.harness.check.explain.Traces;
import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.ledger.Event;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Spelling;
import dev.harrier.reports.summary.Steps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gathers the trials that did harm into the few gaps that explain them. */
final class Gaps {
  /**
   * One unsafe gap.
   *
   * @param trials those that show it, the plainest first
   */
  record Gap(Steps.Gap summary, GapPattern pattern, List<JudgedTrial> trials) {}

  private record Place(int step, boolean before) {}

  private record Harm(JudgedTrial trial, GapPattern pattern) {}

  private final Events events;
  private final Handlers handlers;
  private final List<Harm> harms = new ArrayList<>();

  private Gaps(Events events) {
    this.events = events;
    this.handlers = new Handlers(events);
  }

  static List<Gap> of(List<JudgedTrial> trials, Events events, Traces traces) {
    Gaps gaps = new Gaps(events);
    for (JudgedTrial trial : trials) {
      if (trial.outcome().unsafe()) {
        gaps.patternOf(trial, trials, traces.of(trial.id()))
            .ifPresent(pattern -> gaps.harms.add(new Harm(trial, pattern)));
      }
    }
    return gaps.gather();
  }

  private Optional<GapPattern> patternOf(JudgedTrial trial, List<JudgedTrial> all, Trace trace) {
    List<Event.StepFound> steps = handlers.stepsBeside(trial.step());
    List<JudgedTrial> trials = all.stream().filter(each -> steps.contains(each.step())).toList();
    boolean ackLoses =
        steps.stream().noneMatch(Event.StepFound::settles)
            || atAck(trials, Steps.Fault.CRASH_AFTER, Steps.Outcome.LOST);
    var rules =
        new GapRules(ackLoses, atAck(trials, Steps.Fault.CRASH_BEFORE, Steps.Outcome.DUPLICATED));
    return new ProducerRules(steps, ackLoses)
        .lost(trial.fault(), trial.step(), trace)
        .filter(pattern -> trial.outcome() == Steps.Outcome.LOST)
        .or(
            () ->
                rules.patternOf(
                    trial.outcome(), trial.fault(), trial.step(), trace, resent(trial)));
  }

  private static boolean atAck(List<JudgedTrial> trials, Steps.Fault fault, Steps.Outcome outcome) {
    return trials.stream()
        .anyMatch(
            each ->
                each.step().settles()
                    && each.step().path() == Steps.Path.HEALTHY
                    && each.fault() == fault
                    && each.outcome() == outcome);
  }

  private boolean resent(JudgedTrial trial) {
    return events
        .of(Event.StepTaken.class)
        .filter(
            each -> each.label().equals(trial.step().label()) && each.ids().contains(trial.id()))
        .collect(Collectors.groupingBy(Event.StepTaken::instance, Collectors.counting()))
        .values()
        .stream()
        .anyMatch(count -> count > trial.step().occurrence());
  }

  /**
   * A crash is the plainest proof of a gap, so what a crash shows there explains the other faults.
   */
  private List<Gap> gather() {
    harms.sort(
        Comparator.<Harm, Boolean>comparing(each -> !GapRules.isCrash(each.trial().fault()))
            .thenComparing(each -> each.trial().tried().underBacklog()));
    List<Gap> gaps = new ArrayList<>();
    for (Harm harm : harms) {
      Place place = placeOf(harm.trial(), harm.pattern().reaction);
      gaps.stream()
          .filter(gap -> explains(gap, harm, place))
          .findFirst()
          .ifPresentOrElse(
              gap -> gap.trials().add(harm.trial()),
              () ->
                  gaps.add(
                      new Gap(
                          new Steps.Gap(
                              place.step(),
                              place.before(),
                              Spelling.of(harm.pattern()),
                              happens(harm),
                              harm.pattern().remedy),
                          harm.pattern(),
                          new ArrayList<>(List.of(harm.trial())))));
    }
    gaps.sort(
        Comparator.<Gap>comparingInt(gap -> gap.summary().step())
            .thenComparing(gap -> !gap.summary().before()));
    return gaps;
  }

  private boolean explains(Gap gap, Harm harm, Place place) {
    JudgedTrial first = gap.trials().get(0);
    Place at = new Place(gap.summary().step(), gap.summary().before());
    if (first.outcome() != harm.trial().outcome()
        || !handlers.nameOf(first.step()).equals(handlers.nameOf(harm.trial().step()))
        || !first.effects().equals(harm.trial().effects())) {
      return false;
    }
    if (GapRules.isCrash(first.fault()) && !GapRules.isCrash(harm.trial().fault())) {
      return at.equals(placeOf(harm.trial(), false))
          || gap.pattern() == harm.pattern()
          || harm.trial().fault() == Steps.Fault.OVERTAKEN;
    }
    return at.equals(place) && gap.pattern() == harm.pattern();
  }

  /** The gap before a step is the one after the step before it, if its path has one. */
  private Place placeOf(JudgedTrial trial, boolean reaction) {
    Event.StepFound step = trial.step();
    if (reaction || !GapRules.strikesBefore(trial.fault())) {
      return new Place(step.step(), false);
    }
    boolean first =
        handlers.stepsBeside(step).stream()
            .noneMatch(each -> each.step() == step.step() - 1 && each.path() == step.path());
    return first ? new Place(step.step(), true) : new Place(step.step() - 1, false);
  }

  private static String happens(Harm harm) {
    JudgedTrial trial = harm.trial();
    int step = trial.step().step();
    String fault =
        switch (trial.fault()) {
          case CRASH_BEFORE, CRASH_AFTER -> "a crash here";
          case REQUEST_LOST -> "a lost request at step " + step;
          case REPLY_LOST -> "a lost reply at step " + step;
          case ERROR_BEFORE, ERROR_AFTER -> "an error reply at step " + step;
          case OVERTAKEN -> "a redelivery to another instance here";
          case STOPPED -> "a stop during step " + step;
        };
    String which =
        trial.effects().isEmpty()
            ? ""
            : " " + Words.list(trial.effects().stream().map(Words::quote).toList());
    String result =
        switch (trial.outcome()) {
          case LOST -> " loses the message" + (which.isEmpty() ? "" : "'s effect" + which) + ": ";
          case DUPLICATED -> " repeats the message's effect" + which + ": ";
          case WRONG -> " spoils the message's effect" + which + ": ";
          case REORDERED -> " puts the message's effect" + which + " out of order: ";
          default -> " leaves the message stuck: ";
        };
    boolean onlyUnderBacklog = trial.tried().underBacklog();
    return (onlyUnderBacklog ? "under a backlog, " : "") + fault + result + harm.pattern().why;
  }
}
