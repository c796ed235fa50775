package dev.harrier.harness.check.steps;

import dev.harrier.harness.check.explain.Traces;
import dev.harrier.harness.check.replay.Events;
import dev.harrier.harness.check.replay.Fates;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.check.rules.Decision;
import dev.harrier.harness.check.rules.Evidence;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.format.Words;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The handler's steps with the outcome of each case, for a run that tried every step. */
public final class StepGrid {
  private final Events events;
  private final List<Event.StepFound> steps;
  private final List<JudgedTrial> trials;
  private final List<Gaps.Gap> gaps;
  private final BitSet blamed;

  private StepGrid(Evidence evidence, Decision decision, Traces traces) {
    events = evidence.events();
    steps = events.of(Event.StepFound.class).toList();
    TrialJudge judge = new TrialJudge(evidence, decision);
    trials = events.of(Event.StepTried.class).map(judge::judge).toList();
    gaps = Gaps.of(trials, events, traces);
    blamed = gaps.isEmpty() ? new BitSet() : judge.blamed();
  }

  /** Empty for any other run. */
  public static Optional<StepGrid> of(Evidence evidence, Decision decision, Traces traces) {
    Events events = evidence.events();
    return events.has(Event.StepFound.class) || events.has(Event.OffTheWire.class)
        ? Optional.of(new StepGrid(evidence, decision, traces))
        : Optional.empty();
  }

  /** Every message whose story a grid may tell. */
  public static IntStream suspects(Events events, Fates fates) {
    return events
        .of(Event.StepTried.class)
        .flatMapToInt(
            tried ->
                IntStream.range(tried.firstId(), tried.endId())
                    .filter(
                        id ->
                            id == tried.firstId()
                                || tried.hitIds().contains(id)
                                || Stream.of(Offence.values())
                                    .anyMatch(offence -> fates.offenders(offence).get(id))));
  }

  /** The offenders whose cause is one of the gaps. */
  public BitSet blamed() {
    return blamed;
  }

  /** One for each pattern of gap. */
  public List<Cause> causes() {
    Map<GapPattern, List<Gaps.Gap>> byPattern =
        gaps.stream()
            .collect(
                Collectors.groupingBy(Gaps.Gap::pattern, LinkedHashMap::new, Collectors.toList()));
    return byPattern.values().stream().map(StepGrid::cause).toList();
  }

  private static Cause cause(List<Gaps.Gap> gaps) {
    Steps.Gap first = gaps.get(0).summary();
    List<JudgedTrial> trials = gaps.stream().flatMap(gap -> gap.trials().stream()).toList();
    Expectation broken =
        switch (trials.get(0).outcome()) {
          case LOST -> Expectation.LOST;
          case DUPLICATED -> Expectation.DUPLICATED;
          case WRONG -> Expectation.WRONG;
          case REORDERED -> Expectation.REORDERED;
          default -> Expectation.HELD_DONE_WITHIN;
        };
    List<String> cases =
        trials.stream()
            .map(each -> each.fault().text() + " at step " + each.step().step())
            .distinct()
            .toList();
    return new Cause(
        first.pattern(),
        broken.key(),
        trials.size(),
        (first.before() ? "Before" : "After") + " step " + first.step() + ", " + first.happens(),
        "This is shown by " + Words.list(cases) + ".",
        first.remedy());
  }

  /** The decision's own reason, told in cases. */
  public String reason(Decision decision) {
    List<Steps.Outcome> outcomes =
        steps.stream()
            .flatMap(step -> step.faults().stream().map(fault -> outcomeOf(step, fault)))
            .toList();
    if (decision.verdict() == Verdict.PASS) {
      return "%s This covers %s and %s, one fault at a time%s."
          .formatted(
              decision.reason(),
              Words.count(steps.size(), "step"),
              Words.count(outcomes.size(), "case"),
              events.has(Event.OffTheWire.class)
                  ? ", and not the gaps beside the effect, which crosses no connection"
                  : "");
    }
    List<String> clauses = new ArrayList<>();
    Map<Steps.Outcome, String> harms =
        new EnumMap<>(
            Map.of(
                Steps.Outcome.LOST,
                "lost a message",
                Steps.Outcome.DUPLICATED,
                "repeated an effect",
                Steps.Outcome.WRONG,
                "gave an effect a wrong value",
                Steps.Outcome.REORDERED,
                "put an effect out of order",
                Steps.Outcome.STUCK,
                "left a message stuck"));
    harms.forEach(
        (harm, words) -> {
          int count = Collections.frequency(outcomes, harm);
          if (count > 0) {
            clauses.add(
                count
                    + (clauses.isEmpty() ? " of " + Words.count(outcomes.size(), "case") : "")
                    + " "
                    + words
                    + effectsBehind(harm));
          }
        });
    return decision.verdict() != Verdict.FAIL || clauses.isEmpty()
        ? decision.reason()
        : Words.list(clauses) + ".";
  }

  private String effectsBehind(Steps.Outcome harm) {
    List<String> names =
        trials.stream()
            .filter(each -> each.outcome() == harm)
            .flatMap(each -> each.effects().stream())
            .distinct()
            .toList();
    Offence offence =
        harm == Steps.Outcome.LOST || harm == Steps.Outcome.STUCK
            ? Offence.LOST
            : Offence.DUPLICATED;
    return names.isEmpty() ? "" : " (" + offence.within(names) + ")";
  }

  public List<FailedCase> failedCases() {
    return steps.stream()
        .flatMap(step -> step.faults().stream().flatMap(fault -> failure(step, fault).stream()))
        .toList();
  }

  public Steps summarise(IntFunction<Story> stories) {
    List<Steps.Step> handler =
        steps.stream()
            .map(
                step ->
                    new Steps.Step(
                        step.step(),
                        new Handlers(events).nameOf(step).orElse(null),
                        step.path(),
                        step.server(),
                        step.label(),
                        step.replies(),
                        step.faults().stream().map(fault -> caseOf(step, fault, stories)).toList()))
            .toList();
    List<Steps.Case> cases = handler.stream().flatMap(step -> step.cases().stream()).toList();
    long hit =
        cases.stream()
            .filter(
                each ->
                    !each.trials().isEmpty()
                        && each.trials().stream()
                            .noneMatch(trial -> trial.outcome() == Steps.Outcome.MISSED))
            .count();
    return new Steps(
        steps.size(),
        cases.size(),
        (int) hit,
        handler,
        gaps.stream().map(Gaps.Gap::summary).toList(),
        bounds());
  }

  private Steps.Case caseOf(Event.StepFound step, Steps.Fault fault, IntFunction<Story> stories) {
    return new Steps.Case(
        fault,
        outcomeOf(step, fault),
        trialsOf(step, fault)
            .map(
                each ->
                    new Steps.Trial(
                        each.tried().underBacklog(),
                        each.outcome(),
                        each.tried().evidence()
                            + (each.remark().isEmpty() ? "" : "; " + each.remark()),
                        stories.apply(each.id())))
            .toList(),
        failure(step, fault).map(FailedCase::file).orElse(null));
  }

  private Optional<FailedCase> failure(Event.StepFound step, Steps.Fault fault) {
    return trialsOf(step, fault)
        .filter(each -> each.outcome().unsafe())
        .findFirst()
        .map(
            each ->
                new FailedCase(
                    "cases/step-" + step.step() + "-" + fault.text() + ".yaml",
                    step,
                    new Handlers(events).of(step),
                    fault,
                    each.tried().underBacklog()));
  }

  private Steps.Outcome outcomeOf(Event.StepFound step, Steps.Fault fault) {
    return trialsOf(step, fault)
        .map(JudgedTrial::outcome)
        .min(Comparator.naturalOrder())
        .orElse(Steps.Outcome.MISSED);
  }

  private Stream<JudgedTrial> trialsOf(Event.StepFound step, Steps.Fault fault) {
    return trials.stream()
        .filter(each -> each.step().step() == step.step() && each.fault() == fault);
  }

  private List<String> bounds() {
    String offTheWire =
        events
            .of(Event.OffTheWire.class)
            .findFirst()
            .map(
                each ->
                    "The effect crosses no connection, as with a write to a file. Harrier cannot pause it, so the gaps beside it are not covered. Harrier froze a process %s there, and killed %s."
                        .formatted(Words.count(each.freezes(), "time"), Words.number(each.kills())))
            .orElse(
                "Harrier does not see work that crosses no connection, as in a file or in memory.");
    return Stream.concat(
            Stream.of(offTheWire), events.of(Event.StepBound.class).map(Event.StepBound::text))
        .distinct()
        .toList();
  }
}
