package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeTest {
  /** Message 0 is with consumer-1 when its connection is dropped. */
  private static History dropped(String... expectations) {
    return expecting(expectations)
        .confirmed(0)
        .delivered(0, 1, false)
        .event(new Event.FaultBegan(1, "silent-drop", "consumer-1"))
        .event(new Event.Held(1, List.of(0), History.START_MICROS))
        .interrupted(1, "consumer-1")
        .event(new Event.FaultEnded(1, true, "frozen"))
        .effect(0);
  }

  private static History othersWork(History history) {
    IntStream.range(100, 130).forEach(id -> history.confirmed(id).acked(id, 2).effect(id));
    return history;
  }

  private static long maxMillis(Summary summary) {
    return Math.round(summary.latencyMicros().max() / 1000.0);
  }

  @Test
  void latencyRunsFromTheScheduledTime() {
    History history = expecting().millis(100);
    history.out.sent(0, MessageKind.OK, History.START_MICROS);
    history.out.answered(0, Answer.CONFIRMED);

    Summary summary = history.acked(0, 1).effect(0).settle();

    assertThat(maxMillis(summary)).isEqualTo(101);
    assertThat(summary.confirmLatencyMicros().max()).isBetween(100_000L, 100_100L);
  }

  @Test
  void aRetryHandOffIsNotDoneWhicheverComesFirstTheAckOrTheCopy() {
    Summary ackFirst =
        expecting().confirmed(0).acked(0, 1).millis(50).acked(0, 2).effect(0).settle();
    Summary copyFirst =
        expecting()
            .confirmed(0)
            .delivered(0, 1, false)
            .delivered(0, 2, false)
            .settled(0, 1, Settlement.ACKED)
            .millis(52)
            .settled(0, 2, Settlement.ACKED)
            .effect(0)
            .settle();

    assertThat(List.of(ackFirst, copyFirst)).extracting(TimeTest::maxMillis).containsOnly(52L);
    assertThat(ackFirst.latencyMicros().samples()).isOne();
  }

  @Test
  void theFirstAckCountsWhenTheBrokerLosesItOrTheHarnessSentTwice() {
    Summary lostAck =
        expecting()
            .done(0)
            .millis(50)
            .delivered(0, 2, true)
            .settled(0, 2, Settlement.ACKED)
            .settle();
    Summary sentTwice = expecting().confirmed(0).done(0).millis(50).acked(0, 2).settle();

    assertThat(List.of(lostAck, sentTwice)).extracting(TimeTest::maxMillis).containsOnly(1L);
  }

  @Test
  void autoAckHasNoLatencyAndIsNotChargedForThat() {
    Summary summary =
        expecting("untimed=0")
            .confirmed(0)
            .delivered(0, 1, false)
            .settled(0, 1, Settlement.AUTO_ACKED)
            .effect(0)
            .settle();

    assertThat(summary.latencyMicros()).isNull();
    assertThat(outcome(summary)).isEqualTo("pass");
    assertThat(outcome(expecting("untimed=0").confirmed(0).effect(0).settle()))
        .isEqualTo("fail [untimed]");
  }

  @ParameterizedTest
  @CsvSource({"4969, pass", "4970, fail [resumes-within]"})
  void theDeadlineIsExact(long wait, String expected) {
    Summary summary = othersWork(dropped("resumes-within=5s")).millis(wait).done(1).settle();

    assertThat(outcome(summary)).isEqualTo(expected);
    assertThat(summary.faults().get(0).resumedMillis()).isEqualTo(wait + 31);
  }

  @Test
  void neitherAnOldDeliveryNorASwallowedAckIsAResumption() {
    History history = othersWork(dropped("resumes-within=5s")).settled(0, 1, Settlement.ACKED);
    history.confirmed(1).delivered(1, 1, false).settled(1, 1, Settlement.SWALLOWED).effect(1);

    assertThat(outcome(history.millis(6_000).settle())).isEqualTo("fail [resumes-within]");
  }

  @Test
  void anInstanceIsNotLateWithoutWorkOrWhileTheHarnessIs() {
    Event late = new Event.Doubt(Event.Scope.TIMING, "Late.");

    assertThat(outcome(dropped("resumes-within=5s").millis(6_000).done(1).settle()))
        .isEqualTo("inconclusive");
    assertThat(outcome(othersWork(dropped("resumes-within=5s")).millis(6_000).event(late).settle()))
        .isEqualTo("inconclusive");
  }

  @ParameterizedTest
  @CsvSource({"20000, pass", "20001, fail [held-done-within]"})
  void heldMessagesMayBeDoneByAnyone(long wait, String expected) {
    History history = dropped("held-done-within=20s").millis(wait).delivered(0, 2, true);

    assertThat(outcome(history.settled(0, 2, Settlement.ACKED).settle())).isEqualTo(expected);
  }

  @Test
  void aFaultThatMissedOrNeverEndedIsInconclusive() {
    Event began = new Event.FaultBegan(1, "crash", "consumer-1");

    assertThat(
            expecting()
                .done(0)
                .event(began)
                .event(new Event.FaultEnded(1, false, "idle"))
                .settle()
                .reason())
        .isEqualTo("The fault crash did not hit: idle.");
    assertThat(outcome(expecting().done(0).event(began).settle())).isEqualTo("inconclusive");
  }

  @Test
  void aGapCountsOnlyWhileWorkWaits() {
    assertThat(outcome(expecting("max-gap=1s").done(0).millis(5_000).done(1).settle()))
        .isEqualTo("pass");
    assertThat(
            outcome(
                expecting("max-gap=1s")
                    .confirmed(1)
                    .done(0)
                    .millis(5_000)
                    .acked(1, 1)
                    .effect(1)
                    .settle()))
        .isEqualTo("fail [max-gap]");
  }

  @Test
  void aGapCannotBeRuledOutWithoutAcks() {
    History autoAck =
        expecting("max-gap=1s")
            .confirmed(0)
            .delivered(0, 1, false)
            .settled(0, 1, Settlement.AUTO_ACKED);
    Summary unseen = expecting("max-gap=1s").confirmed(0).millis(5_000).effect(0).settle();

    assertThat(outcome(autoAck.millis(5_000).effect(0).settle())).isEqualTo("inconclusive");
    assertThat(unseen.reason())
        .startsWith("With no acks, Harrier cannot tell when messages were done");
  }

  @Test
  void aGapEndsWithEachHealthyMessageAndNoOtherKindOpensOrClosesOne() {
    History steady = expecting("max-gap=1s").confirmed(0).confirmed(1).confirmed(2).confirmed(2);
    IntStream.range(0, 3).forEach(id -> steady.millis(900).acked(id, 1).effect(id));
    History flakyWaits =
        expecting("max-gap=1s").sent(0, MessageKind.FLAKY, Answer.CONFIRMED).millis(5_000);
    History flakyIsDone =
        expecting("max-gap=1s")
            .sent(0, MessageKind.FLAKY, Answer.CONFIRMED)
            .confirmed(1)
            .millis(600)
            .acked(0, 1)
            .effect(0);
    History moreCome = expecting("max-gap=1s").confirmed(0).millis(600).confirmed(1).millis(600);
    History neverEnqueued = expecting("max-gap=1s").sent(0, MessageKind.OK).millis(5_000);

    assertThat(outcome(steady.millis(5_000).done(3).settle())).isEqualTo("pass");
    assertThat(outcome(flakyWaits.done(1).acked(0, 1).effect(0).settle())).isEqualTo("pass");
    assertThat(outcome(neverEnqueued.done(1).settle())).isEqualTo("pass");
    assertThat(outcome(flakyIsDone.millis(600).acked(1, 1).effect(1).settle()))
        .isEqualTo("fail [max-gap]");
    assertThat(outcome(moreCome.acked(0, 1).acked(1, 1).effect(0).effect(1).settle()))
        .isEqualTo("fail [max-gap]");
  }

  @Test
  void aLatencyOfHoursIsNotTakenForAShortOne() {
    long wrap = 1L << 32;
    History history =
        expecting("p50=1s").done(0).confirmed(1).micros(wrap).confirmed(2).micros(wrap);
    Summary summary = history.acked(1, 1).acked(2, 1).effect(1).effect(2).settle();

    assertThat(outcome(summary)).isEqualTo("fail [p50]");
    assertThat(summary.latencyMicros().p50()).isBetween(wrap, wrap + wrap / 500);
  }

  @Test
  void aRejectedCopyIsClosedAndARequeuedOneIsNot() {
    History retried =
        expecting()
            .confirmed(0)
            .delivered(0, 1, false)
            .settled(0, 1, Settlement.REJECTED)
            .millis(9)
            .acked(0, 1);
    History requeued =
        expecting()
            .confirmed(0)
            .delivered(0, 1, false)
            .settled(0, 1, Settlement.REQUEUED)
            .millis(10)
            .delivered(0, 1, true)
            .settled(0, 1, Settlement.ACKED);

    for (History history : List.of(retried, requeued)) {
      history.millis(50).delivered(0, 2, true).settled(0, 2, Settlement.ACKED).effect(0);

      assertThat(maxMillis(history.settle())).isEqualTo(10);
    }
  }

  @Test
  void aMessageIsTimedEvenIfItsFirstDeliveryWasNotSeen() {
    History history = expecting("untimed=0").confirmed(0).millis(7).effect(0);
    history.out.settled(0, 1, Settlement.ACKED, 0);
    History handedOff =
        expecting()
            .confirmed(0)
            .delivered(0, 1, true)
            .delivered(0, 2, false)
            .settled(0, 1, Settlement.ACKED)
            .millis(7);

    assertThat(maxMillis(history.settle())).isEqualTo(7);
    assertThat(maxMillis(handedOff.settled(0, 2, Settlement.ACKED).effect(0).settle()))
        .isEqualTo(7);
  }

  @Test
  void aStallFailsOnLiveness() {
    Summary summary =
        expecting()
            .confirmed(0)
            .found(0, Place.WAITING)
            .end(
                new Event.Stalled(30_000_000, ""),
                new Event.QueuesRead(0),
                new Event.EffectsRead(true, true));

    assertThat(outcome(summary)).isEqualTo("fail [remaining, progress-within]");
    assertThat(Stream.of(summary, expecting().settle(), expecting().cutOff()))
        .extracting(each -> History.check(each, "progress-within").measured())
        .containsExactly("none for 30 s", "settled", "did not settle");
  }

  @Test
  void aPercentileIsJudgedOnlyWithEnoughSamples() {
    assertThat(outcome(othersWork(expecting("p50=2ms")).settle())).isEqualTo("pass");
    assertThat(outcome(othersWork(expecting("p50=0.5ms")).settle())).isEqualTo("fail [p50]");
    assertThat(outcome(othersWork(expecting("p99=2ms")).settle())).isEqualTo("inconclusive");
  }

  @Test
  void deliveriesAreCountedPastAByte() {
    History history = expecting("max-deliveries=300", "redelivered=299").done(0);
    IntStream.range(0, 300).forEach(n -> history.delivered(0, 1, true));

    Summary summary = history.settle();

    assertThat(outcome(summary)).isEqualTo("fail [max-deliveries, redelivered]");
    assertThat(History.check(summary, "max-deliveries").measured()).isEqualTo("301");
    assertThat(summary.stories().get(0).lines()).hasSizeLessThan(40);
  }

  @Test
  void anExitWhileTheHarnessClearsUpIsNoCrash() {
    History history = expecting().done(0).event(new Event.Stopping()).millis(1);

    assertThat(outcome(history.event(new Event.Exited("consumer-1", 1, false)).settle()))
        .isEqualTo("pass");
  }

  @Test
  void processesAreHeldToTheirBudgets() {
    Summary summary =
        expecting("unclean-exits=0", "drains-within=1s", "listed-within=1s")
            .done(0)
            .event(new Event.Exited("consumer-1", 1, false))
            .event(new Event.Drained("consumer-2", 1_000_001, false, "was killed"))
            .event(new Event.Relisted(1, false, 1_500_000))
            .settle();

    assertThat(outcome(summary))
        .isEqualTo("fail [listed-within, crashes, unclean-exits, drains-within]");
    assertThat(History.check(summary, "crashes").note()).contains("crashes: any");
  }

  @Test
  void eachMessageCountsItsOwnAcks() {
    History history = expecting();
    IntStream.range(0, 20).forEach(id -> history.confirmed(id).acked(id, 1));
    IntStream.range(0, 20).forEach(id -> history.acked(id, 2).effect(id));

    assertThat(history.settle().latencyMicros().samples()).isEqualTo(20);
  }

  @Test
  void aMessageThatWasAckedAndNotAppliedGivesNoSample() {
    assertThat(expecting().confirmed(0).acked(0, 1).settle().latencyMicros().samples()).isZero();
  }

  @Test
  void theFirstOfTheMostDeliveredMessagesIsShown() {
    History history =
        expecting("max-deliveries=1")
            .done(0)
            .done(1)
            .done(2)
            .delivered(2, 1, true)
            .delivered(1, 1, true);

    assertThat(history.settle().stories()).extracting(Story::id).containsExactly("m1");
  }
}
