package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FatesTest {
  private static final Event SETTLED = new Event.Settled();
  private static final Event QUEUES_READ = new Event.QueuesRead(0);
  private static final Event FROM_A_LOG = new Event.EffectsRead(true, false);

  @Test
  void onlyConfirmedMessagesCanBeLost() {
    Summary summary =
        expecting()
            .done(0)
            .confirmed(1)
            .sent(2, MessageKind.OK)
            .sent(3, MessageKind.OK, Answer.NACKED)
            .settle();

    assertThat(outcome(summary)).isEqualTo("fail [lost]");
    assertThat(summary.stories()).extracting(Story::id).containsExactly("m1");
    assertThat(summary.messages().unknown()).isEqualTo(2);
  }

  @Test
  void anAckProvesNothing() {
    assertThat(outcome(expecting().confirmed(0).acked(0, 1).settle())).isEqualTo("fail [lost]");
  }

  @Test
  void aNackedMessageMayTakeEffectAndAReturnedOneMayNot() {
    assertThat(
            outcome(expecting().done(0).sent(1, MessageKind.OK, Answer.NACKED).effect(1).settle()))
        .isEqualTo("pass");
    assertThat(
            outcome(
                expecting().done(0).sent(1, MessageKind.OK, Answer.RETURNED).effect(1).settle()))
        .isEqualTo("fail [unexpected]");
  }

  @Test
  void duplicatesAndStraysFailOnPartialEvidenceAndLossDoesNot() {
    assertThat(outcome(expecting().done(0).effect(0).confirmed(1).cutOff()))
        .isEqualTo("fail [duplicated]");
    assertThat(outcome(expecting().done(0).event(new Event.Stray("x", 1)).cutOff()))
        .isEqualTo("fail [unexpected]");
    assertThat(outcome(expecting().done(0).confirmed(1).cutOff())).isEqualTo("inconclusive");
  }

  @Test
  void nothingPassesWithoutEveryPartOfTheEnd() {
    Event read = new Event.EffectsRead(true, true);

    assertThat(
            Stream.of(
                expecting().done(0).end(QUEUES_READ, read),
                expecting().done(0).end(SETTLED, read),
                expecting().done(0).end(SETTLED, QUEUES_READ),
                expecting().done(0).event(SETTLED).event(QUEUES_READ).event(read).cutOff(),
                expecting().settle()))
        .extracting(History::outcome)
        .containsOnly("inconclusive");
  }

  @ParameterizedTest
  @CsvSource({"EVIDENCE, inconclusive", "TIMING, fail [lost]", "COVERAGE, fail [lost]"})
  void everyDoubtPreventsAPassAndOnlyOneKindExcusesALoss(Event.Scope scope, String withLoss) {
    Event doubt = new Event.Doubt(scope, "Why.");

    assertThat(outcome(expecting().done(0).event(doubt).settle())).isEqualTo("inconclusive");
    assertThat(outcome(expecting().confirmed(0).event(doubt).settle())).isEqualTo(withLoss);
  }

  @Test
  void atLeastOnceCountsDuplicatesAndPasses() {
    Summary summary = new History(false).done(0).effect(0).settle();

    assertThat(outcome(summary)).isEqualTo("pass");
    assertThat(summary.messages().duplicated()).isOne();
    assertThat(summary.subject().promise().text()).isEqualTo("at-least-once");
  }

  @Test
  void aSourceThatHidesDuplicatesCannotProveExactlyOnce() {
    Event upsert = new Event.EffectsRead(false, true);

    assertThat(outcome(expecting().done(0).end(SETTLED, QUEUES_READ, upsert)))
        .isEqualTo("inconclusive");
    assertThat(outcome(new History(false).done(0).end(SETTLED, QUEUES_READ, upsert)))
        .isEqualTo("pass");
  }

  @Test
  void aLogThatMayHaveBeenBufferedAtASigkillProvesNeitherLossNorExactlyOnce() {
    Event killed = new Event.Exited("consumer-1", 137, true);

    assertThat(
            outcome(expecting().confirmed(0).done(1).end(killed, SETTLED, QUEUES_READ, FROM_A_LOG)))
        .isEqualTo("inconclusive");
    assertThat(outcome(expecting().done(0).end(killed, SETTLED, QUEUES_READ, FROM_A_LOG)))
        .isEqualTo("inconclusive");
    assertThat(outcome(new History(false).done(0).end(killed, SETTLED, QUEUES_READ, FROM_A_LOG)))
        .isEqualTo("pass");
  }

  @Test
  void afterASigtermALogProvesALossOnlyIfItShowsTheLastAckedMessage() {
    Event[] end = {new Event.Exited("consumer-1", 143, true), SETTLED, QUEUES_READ, FROM_A_LOG};

    assertThat(outcome(expecting().confirmed(0).acked(0, 1).done(1).end(end)))
        .isEqualTo("fail [lost]");
    assertThat(outcome(expecting().done(0).confirmed(1).acked(1, 1).end(end)))
        .isEqualTo("inconclusive");
  }

  @Test
  void unidentifiedMessagesExcuseNoMoreLossesThanTheirNumber() {
    Event[] end = {SETTLED, new Event.QueuesRead(1), new Event.EffectsRead(true, true)};

    assertThat(outcome(expecting().confirmed(0).end(end))).isEqualTo("inconclusive");
    assertThat(outcome(expecting().confirmed(0).confirmed(1).end(end))).isEqualTo("fail [lost]");
  }

  @Test
  void onlyPoisonMayEndParkedUnlessTheScenarioSaysSo() {
    assertThat(
            outcome(
                expecting()
                    .sent(0, MessageKind.POISON, Answer.CONFIRMED)
                    .found(0, Place.PARKED)
                    .settle()))
        .isEqualTo("pass");
    assertThat(
            outcome(
                expecting()
                    .sent(0, MessageKind.FLAKY, Answer.CONFIRMED)
                    .found(0, Place.PARKED)
                    .settle()))
        .isEqualTo("fail [parked]");
    assertThat(outcome(expecting().confirmed(0).found(0, Place.EXPIRED).settle()))
        .isEqualTo("fail [expired]");
    assertThat(outcome(expecting("expired=1").confirmed(0).found(0, Place.EXPIRED).settle()))
        .isEqualTo("pass");
  }

  @Test
  void aBrokenInvariantFails() {
    Event oversold = new Event.Invariant("stock", "10", "9", false);

    assertThat(outcome(expecting().done(0).event(oversold).settle()))
        .isEqualTo("fail [invariant:stock]");
  }

  @Test
  void aMessageIsRefusedOnlyIfEveryAttemptWasReturned() {
    History history = expecting().done(0);
    history
        .sent(1, MessageKind.OK, Answer.RETURNED)
        .sent(1, MessageKind.OK, Answer.RETURNED)
        .effect(1);
    history.sent(2, MessageKind.OK, Answer.RETURNED).sent(2, MessageKind.OK).effect(2);
    history.sent(3, MessageKind.OK, Answer.RETURNED).done(3);
    history.sent(4, MessageKind.POISON, Answer.CONFIRMED).effect(4).effect(6);

    Summary summary = history.event(new Event.Stray("x", 2)).settle();

    assertThat(summary.messages())
        .isEqualTo(new Messages(5, 3, 1, 1, 3, 0, 0, 0, 0, 0, 0, 5, null, null, 0, 1));
    assertThat(summary.stories()).extracting(Story::id).containsExactly("m1", "m4", "m6", "x");
  }

  @Test
  void eachConfirmedMessageGetsTheFirstFateThatFits() {
    History history = expecting();
    history.done(0).found(0, Place.PARKED);
    history.confirmed(1).found(1, Place.PARKED).found(1, Place.EXPIRED);
    history.confirmed(2).found(2, Place.PARKED).found(2, Place.WAITING);
    history.confirmed(3).found(3, Place.EXPIRED).found(3, Place.WAITING);
    history.confirmed(4).found(4, Place.WAITING);
    history.sent(5, MessageKind.POISON, Answer.CONFIRMED).found(5, Place.EXPIRED);
    history.sent(6, MessageKind.POISON, Answer.CONFIRMED);

    Summary summary = history.settle();

    assertThat(summary.messages())
        .isEqualTo(new Messages(7, 7, 0, 0, 1, 2, 2, 1, 1, 0, 0, 0, null, null, 0, 6));
    assertThat(
            Stream.of("leftover", "parked", "expired")
                .map(key -> History.check(summary, key).measured()))
        .containsExactly("2", "2", "1");
    assertThat(summary.reason())
        .isEqualTo(
            "1 message was lost, and it was poison; 1 message was still queued; 2 messages were left behind as a queued copy; and more.");
    assertThat(summary.stories())
        .extracting(Story::id)
        .containsExactly("m6", "m4", "m2", "m3", "m1");
  }

  @Test
  void whatWasNeverLookedForIsUnaccountedAndNotLost() {
    History history = expecting().done(0).confirmed(1).confirmed(2);

    Summary summary = history.cutOff();

    assertThat(summary.messages())
        .isEqualTo(new Messages(3, 3, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, null, null, 0, 0));
    assertThat(History.check(summary, "lost"))
        .isEqualTo(new Check("lost", "0", "unknown", Check.Outcome.UNKNOWN, ""));
    assertThat(summary.doubts())
        .containsExactly("The ledger, which records the run, is incomplete.");
    assertThat(history.explain(1).orElseThrow().problem())
        .endsWith("too incomplete to call it lost");
    assertThat(history.explain(0).orElseThrow().problem()).endsWith("as far as the evidence goes");
  }

  @Test
  void onlyTheLossesBeyondTheUnidentifiedMessagesAreCharged() {
    Event[] end = {SETTLED, new Event.QueuesRead(1), new Event.EffectsRead(true, true)};

    Summary summary = expecting().confirmed(0).confirmed(1).confirmed(2).end(end);

    assertThat(summary.reason()).isEqualTo("2 messages were lost.");
    assertThat(summary.messages().unaccounted()).isOne();
    assertThat(History.check(summary, "lost"))
        .isEqualTo(new Check("lost", "0", "2 or more", Check.Outcome.BROKEN, ""));
    assertThat(expecting("lost=1").confirmed(0).confirmed(1).end(end).reason())
        .startsWith("The queues held 1 message with no id that Harrier could read");
  }

  @Test
  void aBufferedLogMayHideThatPoisonWasApplied() {
    History history =
        new History(false)
            .done(0)
            .sent(1, MessageKind.POISON, Answer.CONFIRMED)
            .found(1, Place.PARKED);

    Summary summary =
        history.end(new Event.Exited("consumer-1", 137, true), SETTLED, QUEUES_READ, FROM_A_LOG);

    assertThat(outcome(summary)).isEqualTo("inconclusive");
    assertThat(summary.reason()).contains("perhaps unflushed");
    assertThat(summary.checks())
        .filteredOn(check -> check.outcome() == Check.Outcome.UNKNOWN)
        .extracting(Check::key)
        .containsExactly("unexpected");
  }

  @Test
  void anAckThatIsRecordedAfterTheExitIsStillTheLast() {
    History history = expecting().done(1).confirmed(0).delivered(0, 1, false);
    history.event(new Event.Exited("consumer-1", 143, true)).settled(0, 1, Settlement.ACKED);

    assertThat(history.end(SETTLED, QUEUES_READ, FROM_A_LOG).reason())
        .contains("perhaps unflushed");
  }

  @ParameterizedTest
  @CsvSource({
    "consumer-1, 128, fail [lost]",
    "consumer-1, 129, inconclusive",
    "consumer-2, 143, fail [lost]",
    "consumer-3, 143, fail [lost]"
  })
  void onlyASignalToTheProcessThatAckedExcusesItsLog(String instance, int code, String expected) {
    History history =
        expecting().confirmed(0).acked(0, 1).event(new Event.Exited(instance, code, true));

    assertThat(outcome(history.end(SETTLED, QUEUES_READ, FROM_A_LOG))).isEqualTo(expected);
  }

  @Test
  void anAckThatNeedsNoEffectSaysNothingOfTheLog() {
    History history =
        expecting()
            .done(0)
            .sent(1, MessageKind.POISON, Answer.CONFIRMED)
            .acked(1, 1)
            .found(1, Place.PARKED);
    history.sent(2, MessageKind.OK).delivered(2, 1, false).settled(2, 1, Settlement.REQUEUED);
    history.sent(3, MessageKind.OK).acked(3, 3);

    assertThat(
            outcome(
                history.end(
                    new Event.Exited("consumer-1", 143, true), SETTLED, QUEUES_READ, FROM_A_LOG)))
        .isEqualTo("pass");
  }

  @Test
  void aPassClaimsNoMoreThanWasProved() {
    Event[] killed = {new Event.Exited("consumer-1", 137, true), SETTLED, QUEUES_READ, FROM_A_LOG};

    assertThat(
            Stream.of(
                expecting().done(0).settle(),
                expecting("lost=any", "duplicated=1").done(0).effect(0).confirmed(1).settle(),
                new History(false)
                    .done(0)
                    .end(SETTLED, QUEUES_READ, new Event.EffectsRead(false, true)),
                new History(false, "lost=1").done(0).confirmed(1).end(killed)))
        .extracting(
            each -> each.reason().replace(" Harrier watched for 0 ms after the last ack.", ""))
        .containsExactly(
            "Of 1 confirmed message, none was lost and none took effect twice; every expectation held.",
            "Of 2 confirmed messages, 1 lost and 1 took effect twice, as is allowed; every expectation held.",
            "Of 1 confirmed message, none was lost; every expectation held.",
            "Of 2 confirmed messages, up to 1 lost; every expectation held.");
    assertThat(
            expecting("lost=2")
                .confirmed(0)
                .confirmed(1)
                .end(SETTLED, new Event.QueuesRead(1), new Event.EffectsRead(true, true))
                .reason())
        .contains("up to 2 lost");
  }

  @Test
  void anInconclusiveRunNamesItsCause() {
    Event broke = new Event.Doubt(Event.Scope.EVIDENCE, "The broker died.\nSee its log.");

    assertThat(expecting().done(0).end(broke).doubts())
        .containsExactly("The broker died.\nSee its log.");
    assertThat(expecting().done(0).end(broke).reason()).isEqualTo("The broker died.");
    assertThat(expecting("p99=1s").end().doubts())
        .containsExactly("The run ended before Harrier could check the effects and the queues.");
    assertThat(expecting().settle().reason()).isEqualTo("No message was confirmed.");
    assertThat(expecting().sent(0, MessageKind.OK, Answer.RETURNED).settle().reason())
        .contains("unroutable");
    assertThat(expecting().end(new Event.NotApplicable("It has no store.")))
        .returns(Verdict.NOT_APPLICABLE, Summary::verdict)
        .returns("It has no store.", Summary::reason);
  }

  @Test
  void anInvariantIsJudgedOnlyOnAWholeRun() {
    assertThat(
            outcome(
                expecting().done(0).event(new Event.Invariant("stock", "1", "1", true)).settle()))
        .isEqualTo("pass");
    assertThat(
            outcome(
                expecting().done(0).event(new Event.Invariant("stock", "1", "2", false)).cutOff()))
        .isEqualTo("inconclusive");
  }

  @Test
  void autoAckExcusesNoLoss() {
    History history =
        expecting().confirmed(0).delivered(0, 1, false).settled(0, 1, Settlement.AUTO_ACKED);

    assertThat(outcome(history.settle())).isEqualTo("fail [lost]");
  }

  @Test
  void aLesserDoubtDoesNotHideThatTheFinalReadIsMissing() {
    Event missed = new Event.Doubt(Event.Scope.COVERAGE, "A fault missed.");

    assertThat(outcome(expecting().confirmed(0).end(missed, SETTLED))).isEqualTo("inconclusive");
  }

  @Test
  void aFailureNamesThreeCausesAndTellsOfFiveMessagesThreeOfAKind() {
    History history = expecting();
    IntStream.range(0, 4).forEach(id -> history.confirmed(id).done(10 + id).effect(10 + id));

    Summary summary = history.confirmed(20).found(20, Place.WAITING).settle();

    assertThat(summary.reason()).endsWith("; 1 message was still queued.");
    assertThat(summary.stories())
        .extracting(Story::id)
        .containsExactly("m0", "m1", "m2", "m10", "m11");
  }
}
