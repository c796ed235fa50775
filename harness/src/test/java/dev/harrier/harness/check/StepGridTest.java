package dev.harrier.harness.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A handler of three steps, of which the last is the ack. Message 0 was traced. */
class StepGridTest {
  private static final List<String> LABELS = List.of("first", "second", "basic.ack");

  private final History history = History.expecting("crashes=any", "parked=any");
  private int nextId = 1;

  private StepGridTest handler(int tracedEffects, Steps.Fault... faults) {
    history.confirmed(0).acked(0, 1);
    IntStream.range(0, tracedEffects).forEach(unused -> history.effect(0));
    for (int step = 1; step <= LABELS.size(); step++) {
      history.event(
          new Event.StepFound(
              step,
              Steps.Path.HEALTHY,
              "server",
              LABELS.get(step - 1),
              1,
              true,
              step < 3,
              step == 3,
              false,
              0,
              List.of(faults)));
    }
    return this;
  }

  private int message(int deliveries, int effects) {
    int id = nextId++;
    history.confirmed(id);
    for (int i = 0; i < deliveries; i++) {
      history.delivered(id, 1 + i % 2, i > 0);
    }
    history.settled(id, 1 + (deliveries - 1) % 2, Settlement.ACKED);
    IntStream.range(0, effects).forEach(unused -> history.effect(id));
    return id;
  }

  private void tried(int step, Steps.Fault fault, int deliveries, int effects) {
    int id = message(deliveries, effects);
    history.event(
        new Event.StepTried(
            step,
            fault,
            false,
            true,
            "hit",
            history.out.nowMicros(),
            id,
            id + 1,
            List.of(id),
            true));
  }

  /** The message that is hit does well, and the one beside it is lost. */
  private void triedUnderBacklog(int step, Steps.Fault fault) {
    int id = message(2, 1);
    message(1, 0);
    history.event(
        new Event.StepTried(
            step,
            fault,
            true,
            true,
            "hit",
            history.out.nowMicros(),
            id,
            id + 2,
            List.of(id),
            true));
  }

  private static List<Steps.Outcome> outcomes(Summary summary) {
    return summary.steps().handler().stream()
        .flatMap(step -> step.cases().stream())
        .map(Steps.Case::outcome)
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "1, CRASH_AFTER, 2, 0, 1, mark-before-effect",
    "2, CRASH_BEFORE, 2, 0, 1, mark-before-effect",
    "1, CRASH_AFTER, 2, 2, 1, effect-before-mark",
    "3, CRASH_BEFORE, 2, 2, 2, no-deduplication",
    "3, CRASH_AFTER, 1, 0, 3, ack-before-effect",
    "2, REPLY_LOST, 1, 2, 2, blind-resend",
    "2, ERROR_AFTER, 1, 2, 2, retry-without-key",
    "2, REQUEST_LOST, 1, 0, 2, swallowed-error",
    "2, ERROR_BEFORE, 1, 0, 2, ignored-error-reply",
    "2, OVERTAKEN, 2, 2, 1, check-then-act",
    "1, STOPPED, 1, 0, 1, early-drain"
  })
  void aHarmNamesItsGapAndItsPattern(
      int step, Steps.Fault fault, int deliveries, int effects, int gap, String pattern) {
    handler(1, fault).tried(step, fault, deliveries, effects);

    Summary summary = history.settle();

    assertThat(summary.steps().gaps())
        .extracting(Steps.Gap::step, Steps.Gap::pattern)
        .containsExactly(tuple(gap, pattern));
    assertThat(summary.causes()).extracting(Cause::key).containsExactly(pattern);
    assertThat(summary.reason()).startsWith("1 of 3 cases ");
    assertThat(summary.steps().handler().get(step - 1).cases().get(0).scenario())
        .isEqualTo("cases/step-" + step + "-" + fault.text() + ".yaml");
  }

  @Test
  void aPassStatesItsBound() {
    handler(1, Steps.Fault.CRASH_AFTER);
    IntStream.rangeClosed(1, 3).forEach(step -> tried(step, Steps.Fault.CRASH_AFTER, 2, 1));
    history.event(new Event.OffTheWire(400, 12));

    Summary summary = history.settle();

    assertThat(summary.reason())
        .contains("3 steps and 3 cases, one fault at a time", "crosses no connection");
    assertThat(summary.steps().hit()).isEqualTo(3);
    assertThat(outcomes(summary)).containsOnly(Steps.Outcome.SAFE);
  }

  @Test
  void aCaseThatWasNeverTriedIsNotCountedAsHit() {
    handler(1, Steps.Fault.CRASH_AFTER).tried(1, Steps.Fault.CRASH_AFTER, 2, 1);

    Summary summary = history.settle();

    assertThat(summary.steps().hit()).isEqualTo(1);
    assertThat(outcomes(summary))
        .containsExactly(Steps.Outcome.SAFE, Steps.Outcome.MISSED, Steps.Outcome.MISSED);
    assertThat(summary.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void aSourceThatHidesDuplicatesMakesNoCaseSafe() {
    handler(1, Steps.Fault.CRASH_AFTER).tried(1, Steps.Fault.CRASH_AFTER, 2, 1);

    Summary summary =
        history.end(
            new Event.Settled(), new Event.QueuesRead(0), new Event.EffectsRead(false, true));

    assertThat(outcomes(summary)).doesNotContain(Steps.Outcome.SAFE);
  }

  @Test
  void aHarmThatNeedsNoFaultIsNotBlamedOnAGap() {
    handler(2, Steps.Fault.CRASH_AFTER).tried(1, Steps.Fault.CRASH_AFTER, 2, 2);

    Summary summary = history.settle();

    assertThat(summary.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(summary.steps().gaps()).isEmpty();
    assertThat(summary.causes()).extracting(Cause::key).contains("repeated-without-redelivery");
  }

  @Test
  void aBystanderInAKnownGapIsNotBlamedOnTheStepThatWasHit() {
    handler(1, Steps.Fault.CRASH_AFTER).tried(1, Steps.Fault.CRASH_AFTER, 2, 0);
    triedUnderBacklog(3, Steps.Fault.CRASH_AFTER);

    assertThat(history.settle().steps().gaps()).extracting(Steps.Gap::step).containsExactly(1);
  }

  @Test
  void aHarmThatOnlyABacklogShowsIsAGapOfItsOwn() {
    handler(1, Steps.Fault.CRASH_AFTER).triedUnderBacklog(3, Steps.Fault.CRASH_AFTER);

    assertThat(history.settle().steps().gaps())
        .singleElement()
        .satisfies(
            gap -> assertThat(gap.happens()).startsWith("under a backlog, a crash here loses"));
  }
}
