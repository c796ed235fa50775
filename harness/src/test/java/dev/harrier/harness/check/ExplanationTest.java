package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.harrier.harness.check.replay.Offence;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Lane.State;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExplanationTest {
  @Test
  void aStoryTellsEachStepInOrder() {
    Summary summary =
        expecting()
            .confirmed(0)
            .delivered(0, 1, false)
            .millis(2)
            .settled(0, 1, Settlement.WITHHELD)
            .event(new Event.FaultBegan(1, "crash-before-ack", "consumer-1"))
            .event(new Event.FaultEnded(1, true, "killed"))
            .millis(1)
            .event(new Event.Exited("consumer-1", 137, true))
            .millis(1)
            .delivered(0, 2, true)
            .settled(0, 2, Settlement.ACKED)
            .millis(100)
            .event(new Event.Exited("consumer-2", 137, true))
            .millis(1)
            .effect(0)
            .effect(0)
            .settle();

    assertThat(summary.stories().get(0).lines())
        .extracting(Story.Line::text)
        .containsExactly(
            "scheduled, and published 0 ms later",
            "confirmed by the broker",
            "delivered to consumer-1",
            "acked by consumer-1, but the fault kept the ack from the broker",
            "fault: crash-before-ack on consumer-1",
            "consumer-1 exited with code 137",
            "redelivered to consumer-2",
            "acked by consumer-2",
            "effect 1 found",
            "effect 2 found");
  }

  @Test
  void aProcessThatKeepsExitingIsNamedUnlessItWasKilled() {
    History history = expecting();
    for (int i = 0; i < 10; i++) {
      history
          .event(new Event.Exited("consumer-1", 137, true))
          .event(new Event.Exited("consumer-2", 1, false));
    }

    assertThat(history.settle().findings())
        .filteredOn(finding -> finding.key().equals("repeated-exits"))
        .map(Finding::evidence)
        .containsExactly("consumer-2 exited 10 times.");
  }

  private static List<String> lines(History history, int id) {
    return history.explain(id).orElseThrow().lines().stream().map(Story.Line::text).toList();
  }

  @Test
  void aLostMessagesStoryShowsWhatBefellItsHolderJustAfter() {
    History history =
        expecting()
            .fault(1, "earlier")
            .millis(1)
            .sent(0, MessageKind.FLAKY, Answer.CONFIRMED)
            .acked(0, 1);
    history
        .millis(1)
        .event(new Event.Draining("consumer-1"))
        .event(new Event.Draining("consumer-2"));
    history.event(new Event.Disconnected(1, "closed")).event(new Event.Disconnected(2, "closed"));
    history
        .event(new Event.Exited("consumer-2", 0, true))
        .event(new Event.FaultBegan(2, "missed", ""));
    history
        .millis(1)
        .event(new Event.Exited("consumer-1", 0, true))
        .millis(1)
        .fault(3, "later")
        .settle();

    assertThat(lines(history, 0))
        .containsExactly(
            "scheduled as a flaky message, and published 0 ms later",
            "confirmed by the broker",
            "delivered to consumer-1",
            "acked by consumer-1",
            "consumer-1 was asked to stop",
            "the connection of consumer-1 ended: closed",
            "consumer-1 exited with code 0",
            "no effect found");
    assertThat(history.explain(0).orElseThrow().problem()).isEqualTo(Offence.LOST.problem);
    assertThat(history.explain(1)).isEmpty();
    assertThat(history.explain(-1)).isEmpty();
  }

  @Test
  void aStoryEndsWithAllThatTheFinalReadFound() {
    History history =
        expecting()
            .done(0)
            .event(new Event.QueueNamed(0, "dead"))
            .found(0, Place.EXPIRED)
            .found(0, Place.WAITING);
    history.event(new Event.EffectDetail(0, "paid")).event(new Event.EffectDetail(1, "other"));
    history.out.effect(0, 8);

    assertThat(history.settle().stories().get(0).lines())
        .isEqualTo(history.explain(0).orElseThrow().lines());
    assertThat(lines(history, 0))
        .containsSequence("found expired in dead", "found in dead")
        .endsWith("effect 8 found", "9 effects in all", "a repeated effect reads: paid");
    assertThat(history.explain(0).orElseThrow().problem())
        .isEqualTo(Offence.DUPLICATED.problem + "; " + Offence.LEFTOVER.problem);
  }

  @Test
  void aLongStoryKeepsItsBeginningAndItsEnd() {
    History history = expecting().confirmed(0);
    IntStream.range(0, 33).forEach(n -> history.millis(1).delivered(0, 1, true));

    assertThat(lines(history, 0))
        .hasSize(34)
        .contains("... 3 more steps")
        .endsWith("effects were not read");
  }

  @Test
  void aFailurePointsIntoTheLogsOfThoseInvolved() {
    History history =
        expecting()
            .event(new Event.LogMark("consumer-1", 40))
            .event(new Event.LogMark("consumer-2", 50));
    history.confirmed(0).acked(0, 1).event(new Event.LogMark("consumer-1", 60));
    history.event(new Event.Exited("consumer-2", 1, false)).millis(1);
    history
        .event(new Event.Started("consumer-2", "logs/second.log"))
        .event(new Event.Started("consumer-3", "logs/third.log"));
    history.fault(1, "reset").interrupted(1, "consumer-1").interrupted(1, "consumer-2");
    history
        .event(new Event.Exited("consumer-2", 0, true))
        .event(new Event.Drained("consumer-2", 1, true, ""));
    history.event(new Event.Drained("consumer-3", 1, false, ""));

    assertThat(history.settle().logs())
        .extracting(
            log -> log.lines().get(0).replace("@" + Long.MAX_VALUE, "") + " " + log.caption())
        .containsExactly(
            "logs/consumer-1.log@40 around the first offending message",
            "logs/consumer-2.log before it exited",
            "logs/third.log before it exited",
            "logs/second.log@0 around the reset");
    assertThat(expecting().fault(1, "reset").interrupted(1, "consumer-1").done(0).settle().logs())
        .isEmpty();
  }

  @Test
  void aLaneShowsAPauseACancelAndARestart() {
    History history = expecting().done(0);
    Stream.of(
            new Event.Paused("consumer-1", true),
            new Event.Paused("consumer-1", false),
            new Event.Unsubscribed(1, "cancelled"),
            new Event.Disconnected(1, "closed"),
            new Event.Connected(3, "consumer-1"),
            new Event.Started("consumer-1", "log"))
        .forEach(event -> history.event(event).millis(1));

    Summary summary = history.settle();

    assertThat(summary.lanes().get(0).spans())
        .extracting(span -> span.state().text() + " " + span.endMillis())
        .containsExactly(
            "subscribed 1",
            "paused 2",
            "subscribed 3",
            "connected 4",
            "cut-off 5",
            "connected 6",
            "starting 7");
  }

  @Test
  void goodHabitsAreNoFindings() {
    assertThat(expecting().event(new Event.Tuned(1, 20)).done(0).millis(20_000).settle().findings())
        .isEmpty();
  }

  @Test
  void aLaneFollowsItsInstanceAndALongIdleSpellIsAFinding() {
    Summary summary =
        expecting()
            .done(0)
            .event(new Event.CutOff(1))
            .millis(6_000)
            .event(new Event.Connected(3, "consumer-1"))
            .millis(6_000)
            .event(new Event.Subscribed(3, "work", false, 10))
            .millis(5)
            .event(new Event.Draining("consumer-1"))
            .millis(5)
            .event(new Event.Exited("consumer-1", 0, true))
            .millis(5)
            .settle();

    assertThat(summary.lanes().get(0).spans())
        .extracting(Lane.Span::state)
        .containsExactly(
            State.SUBSCRIBED,
            State.CUT_OFF,
            State.CONNECTED,
            State.SUBSCRIBED,
            State.DRAINING,
            State.DEAD);
    assertThat(summary.findings())
        .extracting(Finding::key, Finding::evidence)
        .containsExactly(
            tuple("no-subscription", "consumer-1 ran for 12 s with none that worked."));
  }

  @Test
  void aSingleActiveConsumerIsRightToCloseWithoutACancel() {
    Supplier<History> closed =
        () ->
            expecting()
                .done(0)
                .event(new Event.OneActiveConsumer())
                .event(new Event.Observed(1, Event.Habit.CLOSE_WITHOUT_CANCEL, "closed"));
    var competing =
        new Event.ServiceListed("consumer", List.of("consumer-1"), List.of("work"), false, false);

    assertThat(closed.get().settle().findings()).isEmpty();
    assertThat(closed.get().event(competing).settle().findings())
        .extracting(Finding::key)
        .containsExactly("close-without-cancel");
  }

  @Test
  void eachHabitHasItsFindingAndNoneChangesTheVerdict() {
    History history =
        expecting()
            .done(0)
            .event(new Event.Subscribed(1, "work", true, 0))
            .event(new Event.Subscribed(2, "work", false, 0))
            .event(new Event.Tuned(1, 0))
            .event(new Event.Tuned(2, 60));
    Stream.of(Event.Habit.values())
        .forEach(habit -> history.event(new Event.Observed(1, habit, "did it")));

    Summary summary = history.settle();

    assertThat(summary.verdict()).isEqualTo(Verdict.PASS);
    assertThat(summary.findings())
        .extracting(Finding::key)
        .containsExactly(
            "auto-ack",
            "unlimited-prefetch",
            "no-heartbeat",
            "long-heartbeat",
            "unknown-ack",
            "no-confirms",
            "shared-connection",
            "close-without-cancel");
    assertThat(summary.findings())
        .extracting(Finding::evidence)
        .startsWith(
            "consumer-1 consumed work with no-ack set.",
            "consumer-2 consumed work with no basic.qos.",
            "consumer-1 agreed on a heartbeat of 0.",
            "consumer-2 agreed on 60 s.",
            "consumer-1 did it.");
  }
}
