package dev.harrier.harness.check.steps;

import static java.util.Objects.requireNonNull;

import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.check.rules.Decision;
import dev.harrier.harness.check.rules.Evidence;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Steps;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives each trial its outcome, and blames it only for the harm that it alone explains. */
final class TrialJudge {
  private static final Map<Offence, Steps.Outcome> HARMS =
      new EnumMap<>(
          Map.of(
              Offence.LOST,
              Steps.Outcome.LOST,
              Offence.DUPLICATED,
              Steps.Outcome.DUPLICATED,
              Offence.UNEXPECTED,
              Steps.Outcome.UNEXPECTED,
              Offence.WRONG,
              Steps.Outcome.WRONG,
              Offence.REORDERED,
              Steps.Outcome.REORDERED,
              Offence.REMAINING,
              Steps.Outcome.STUCK,
              Offence.LEFTOVER,
              Steps.Outcome.STUCK));

  private final Evidence evidence;
  private final Decision decision;
  private final Map<Integer, Event.StepFound> steps = new HashMap<>();

  /** What has happened to a message that was alone in the queue, and was hit. */
  private final Set<Offence> explained = EnumSet.noneOf(Offence.class);

  private final BitSet blamed = new BitSet();

  TrialJudge(Evidence evidence, Decision decision) {
    this.evidence = evidence;
    this.decision = decision;
    evidence.events().of(Event.StepFound.class).forEach(step -> steps.put(step.step(), step));
    evidence
        .events()
        .of(Event.StepTried.class)
        .filter(tried -> tried.hit() && !tried.underBacklog())
        .forEach(
            tried ->
                HARMS.keySet().stream()
                    .filter(offence -> has(offence, tried.firstId()))
                    .forEach(explained::add));
  }

  /** The offenders that the trials judged so far account for. */
  BitSet blamed() {
    return blamed;
  }

  JudgedTrial judge(Event.StepTried tried) {
    Event.StepFound step = requireNonNull(steps.get(tried.step()), "a step that was never found");
    int hitId = tried.hitIds().isEmpty() ? tried.firstId() : tried.hitIds().get(0);
    if (!tried.hit()) {
      return new JudgedTrial(step, tried, Steps.Outcome.MISSED, hitId, List.of(), "");
    }
    String remark = "";
    for (Map.Entry<Offence, Steps.Outcome> harm : HARMS.entrySet()) {
      Offence offence = harm.getKey();
      List<Integer> offenders = offenders(tried, offence);
      if (offenders.isEmpty() || !decision.broke(offence.key)) {
        continue;
      }
      if (has(offence, step.tracedId())) {
        return new JudgedTrial(
            step,
            tried,
            Steps.Outcome.UNKNOWN,
            offenders.get(0),
            List.of(),
            "a message that met no fault was " + offence.verb + " too");
      }
      if (offence == Offence.REORDERED && Collections.disjoint(offenders, tried.hitIds())) {
        // A backlog is reordered by some subjects with no fault at all.
        remark =
            "of the messages that it did not hit, "
                + offence.clause(offenders.size(), offenders.size(), 0);
        continue;
      }
      offenders.forEach(blamed::set);
      // Under a backlog, a fault also catches other messages, each at a step of its own.
      Optional<Integer> own =
          offenders.stream()
              .filter(
                  id ->
                      !explained.contains(offence)
                          || (id == hitId && tried.hitIds().size() == 1)
                          || !tried.underBacklog())
              .findFirst();
      if (own.isPresent()) {
        return new JudgedTrial(
            step,
            tried,
            harm.getValue(),
            own.get(),
            evidence.fates().effects().namesBehind(offence, own.get()),
            "");
      }
      remark =
          "it also caught other messages in an unsafe gap, and "
              + offence.clause(offenders.size(), offenders.size(), 0);
    }
    return new JudgedTrial(step, tried, harmless(tried), hitId, List.of(), remark);
  }

  private Steps.Outcome harmless(Event.StepTried tried) {
    if (!tried.settled()) {
      return decision.broke(Expectation.HELD_DONE_WITHIN)
          ? Steps.Outcome.STUCK
          : Steps.Outcome.UNKNOWN;
    }
    boolean unproved =
        decision.checks().stream()
            .anyMatch(
                check ->
                    check.outcome() == Check.Outcome.UNKNOWN
                        && HARMS.keySet().stream()
                            .anyMatch(offence -> offence.key.key().equals(check.key())));
    boolean allowedLoss =
        !decision.broke(Expectation.LOST) && !offenders(tried, Offence.LOST).isEmpty();
    if (unproved || allowedLoss) {
      return unproved ? Steps.Outcome.UNKNOWN : Steps.Outcome.LOST;
    }
    if ((!decision.broke(Expectation.DUPLICATED) && !offenders(tried, Offence.DUPLICATED).isEmpty())
        || !evidence.fates().allowedRepeats().get(tried.firstId(), tried.endId()).isEmpty()) {
      return Steps.Outcome.REPEATED;
    }
    return offenders(tried, Offence.PARKED).isEmpty() ? Steps.Outcome.SAFE : Steps.Outcome.PARKED;
  }

  private List<Integer> offenders(Event.StepTried tried, Offence offence) {
    return IntStream.range(tried.firstId(), tried.endId())
        .filter(id -> has(offence, id))
        .boxed()
        .toList();
  }

  private boolean has(Offence offence, int id) {
    return evidence.fates().offenders(offence).get(id);
  }
}
