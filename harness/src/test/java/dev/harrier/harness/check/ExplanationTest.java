package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Lane.State;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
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
    assertThat(summary.findings()).extracting(Finding::key).containsExactly("no-subscription");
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
  }
}
