package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.ledger.Answer.CONFIRMED;
import static dev.harrier.harness.ledger.Answer.RETURNED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.harrier.harness.check.explain.CauseRules;
import dev.harrier.harness.check.explain.OffenceCause;
import dev.harrier.harness.check.explain.Processes;
import dev.harrier.harness.check.explain.Trace;
import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CausesTest {
  private static final Event KILL = new Event.Exited("consumer-1", 137, true);

  /** Message 0 is done and message 1 is confirmed. The steps say what becomes of message 1. */
  private static Arguments story(String cause, UnaryOperator<History> steps) {
    return Arguments.of(cause, steps);
  }

  private static History settled(History history, Settlement how) {
    return history.delivered(1, 1, false).millis(1).settled(1, 1, how);
  }

  private static History redone(History history) {
    return history.delivered(1, 2, true).settled(1, 2, Settlement.ACKED);
  }

  static Stream<Arguments> stories() {
    return Stream.of(
        story("acked-then-killed", h -> h.acked(1, 1).millis(300).event(KILL)),
        story("acked-then-killed", h -> h.acked(1, 1).done(2).millis(300).event(KILL)),
        story("acked-then-killed", h -> h.acked(1, 1).millis(9_000).event(KILL)),
        story(
            "acked-then-killed",
            h -> h.delivered(1, 1, false).event(KILL).millis(2).settled(1, 1, Settlement.ACKED)),
        story(
            "acked-then-stopped",
            h ->
                h.acked(1, 1)
                    .event(new Event.Draining("consumer-1"))
                    .event(new Event.Exited("consumer-1", 0, true))),
        story("acked-without-effect", h -> h.acked(1, 1).millis(5_000).done(2).event(KILL)),
        story("acked-without-effect", h -> h.acked(1, 2).event(KILL)),
        story("acked-without-effect", h -> h.acked(1, 1).event(new Event.Stopping()).event(KILL)),
        story("auto-acked", h -> settled(h, Settlement.AUTO_ACKED).event(KILL)),
        story("skipped-on-redelivery", h -> redone(h.delivered(1, 1, false).event(KILL))),
        story("rejected-without-route", h -> settled(h, Settlement.REJECTED)),
        story("never-delivered", h -> h),
        story(
            "returned-unroutable", h -> h.acked(1, 1).effect(1).sent(2, MessageKind.OK, RETURNED)),
        story("gone-after-return", h -> settled(h, Settlement.REQUEUED)),
        story("ack-lost", h -> redone(settled(h, Settlement.WITHHELD)).effect(1).effect(1)),
        story("ack-lost", h -> redone(h.delivered(1, 1, false).event(KILL)).effect(1).effect(1)),
        story(
            "requeued-after-effect",
            h -> redone(settled(h, Settlement.REQUEUED)).effect(1).effect(1)),
        story("repeated-without-redelivery", h -> h.acked(1, 1).effect(1).effect(1)),
        story("published-twice", h -> h.confirmed(1).acked(1, 1).acked(1, 2).effect(1).effect(1)),
        story("copy-done-again", h -> h.acked(1, 1).acked(1, 2).effect(1).effect(1)),
        story("no-common-cause", h -> h.effect(1).effect(1)),
        story("not-consumed", h -> h.found(1, Place.WAITING)),
        story("requeue-loop", h -> settled(h, Settlement.REQUEUED).found(1, Place.WAITING)),
        story("never-settled", h -> h.delivered(1, 1, false).found(1, Place.WAITING)),
        story("copy-waiting", h -> h.acked(1, 1).effect(1).found(1, Place.WAITING)),
        story("given-up", h -> settled(h, Settlement.REJECTED).found(1, Place.PARKED)),
        story("parked-by-broker", h -> h.delivered(1, 1, false).found(1, Place.PARKED)),
        story("expired", h -> h.found(1, Place.EXPIRED)));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("stories")
  void aStoryGivesItsCause(String cause, UnaryOperator<History> steps) {
    Summary summary = steps.apply(expecting().done(0).millis(5).confirmed(1)).millis(5).settle();

    assertThat(summary.causes())
        .extracting(Cause::key, Cause::messages)
        .containsExactly(tuple(cause, 1L));
  }

  @Test
  void offendersAreCountedByCauseAndPoisonIsNamed() {
    History history = expecting().done(0).confirmed(1);
    for (int id = 2; id < 14; id++) {
      history.sent(id, MessageKind.POISON, CONFIRMED).acked(id, 1);
    }

    Summary summary = history.event(KILL).millis(1).settle();

    assertThat(summary.reason()).isEqualTo("13 messages were lost, 12 of them poison.");
    assertThat(summary.causes())
        .extracting(Cause::key, Cause::evidence)
        .containsExactly(
            tuple(
                "acked-after-failure",
                "This holds for 12 of the 13 messages that were lost, all of them poison."),
            tuple("never-delivered", "This holds for 1 of the 13 messages that were lost."));
    assertThat(Offence.LOST.clause(12, 12, 12))
        .isEqualTo("12 messages were lost, all of them poison");
    assertThat(Offence.LOST.clause(2, 12, 6)).isEqualTo("2 messages were lost");
  }

  @Test
  void anEffectThatMustNotBeIsToldByWhyItMustNot() {
    History history = expecting().sent(0, MessageKind.POISON, CONFIRMED).acked(0, 1).effect(0);
    history.sent(1, MessageKind.OK, RETURNED).effect(1).effect(2).event(new Event.Stray("x", 2));

    assertThat(history.settle().causes())
        .filteredOn(cause -> cause.check().equals("unexpected"))
        .extracting(Cause::key, Cause::messages)
        .containsExactly(
            tuple("never-sent", 3L), tuple("poison-applied", 1L), tuple("refused-applied", 1L));
  }

  @Test
  void whatTheBrokerDroppedIsToldByTheQueuesLimits() {
    Trace requeued =
        new Trace(
            MessageKind.POISON,
            false,
            21,
            0,
            Set.of(Trace.Step.REQUEUED),
            Settlement.REQUEUED,
            Processes.End.NONE);

    assertThat(
            Stream.of(
                new CauseRules(true, true, false, false, false, false),
                new CauseRules(true, false, true, false, false, false),
                new CauseRules(true, false, false, false, false, false)))
        .map(rules -> rules.causeOf(Offence.LOST, requeued))
        .containsExactly(
            OffenceCause.DELIVERY_LIMIT,
            OffenceCause.EXPIRED_WITHOUT_ROUTE,
            OffenceCause.GONE_AFTER_RETURN);
  }

  @Test
  void aRunWithNoEffectAtAllPointsToTheSubjectFile() {
    assertThat(expecting().confirmed(0).acked(0, 1).settle().causes().get(0).remedy())
        .contains("\"effects\" in the subject file");
  }

  @Test
  void aMissedDeadlineIsToldByWhatTheInstanceWasDoing() {
    List<Event> steps =
        List.of(
            new Event.CutOff(1),
            new Event.Connected(3, "consumer-1"),
            new Event.Subscribed(3, "work", false, 10));
    List<String> causes = List.of("not-reconnected", "not-resubscribed", "subscribed-but-stuck");
    for (int taken = 1; taken <= steps.size(); taken++) {
      History history =
          expecting("resumes-within=1s").done(0).fault(1, "drop").interrupted(1, "consumer-1");
      steps.subList(0, taken).forEach(history::event);

      assertThat(history.event(new Event.Depth(100, 0)).millis(2_000).settle().causes())
          .map(Cause::key)
          .containsExactly(causes.get(taken - 1));
    }
  }

  @Test
  void aPartitionIsTheCauseOnlyWhereTheClockRanFromItsStart() {
    for (int healedAfter : List.of(0, 500)) {
      History history =
          expecting("resumes-within=1s")
              .done(0)
              .event(new Event.Connected(3, "consumer-1"))
              .event(new Event.Subscribed(3, "work", false, 10))
              .fault(1, "partition")
              .millis(healedAfter)
              .interrupted(1, "consumer-1");

      assertThat(history.event(new Event.Depth(100, 0)).millis(2_000).settle().causes())
          .map(Cause::key)
          .containsExactly(healedAfter == 0 ? "stayed-on-cut-off-node" : "subscribed-but-stuck");
    }
  }

  @Test
  void inAnyHistoryEachOffenderOfABrokenExpectationHasExactlyOneCause() {
    Random random = new Random(1);
    int failures = 0;
    for (int round = 0; round < 100; round++) {
      History history = expecting();
      for (int id = 0; id < round % 8; id++) {
        history.sent(id, MessageKind.values()[random.nextInt(3)], CONFIRMED);
        for (int n = random.nextInt(3); n > 0; n--) {
          history
              .delivered(id, 1, random.nextBoolean())
              .millis(1)
              .settled(id, 1, Settlement.values()[random.nextInt(6)]);
        }
        for (int n = random.nextInt(3); n > 0; n--) {
          history.effect(id);
        }
        if (random.nextInt(3) == 0) {
          history.found(id, Place.values()[random.nextInt(3)]);
        }
      }
      Summary summary = history.settle();

      for (Check check : summary.checks()) {
        boolean broken = check.outcome() == Check.Outcome.BROKEN;
        failures += broken ? 1 : 0;
        assertThat(
                summary.causes().stream()
                    .filter(cause -> cause.check().equals(check.key()))
                    .mapToLong(Cause::messages)
                    .sum())
            .isEqualTo(broken ? Long.parseLong(check.measured()) : 0);
      }
    }
    assertThat(failures).isGreaterThan(100);
  }
}
