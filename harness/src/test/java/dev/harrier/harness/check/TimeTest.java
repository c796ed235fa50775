package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.stream.IntStream;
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
        .event(new Event.Held(1, List.of(0), 0))
        .event(new Event.Interrupted(1, "consumer-1", 0))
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
    history.out.sent(0, Kind.OK, 0);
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
  }
}
