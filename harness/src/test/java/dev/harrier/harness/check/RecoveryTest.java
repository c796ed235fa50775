package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.check;
import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryTest {
  private static final Event BACKLOG = new Event.Depth(20, 0);

  private static History reset(String... expectations) {
    return expecting(expectations).done(99).fault(1, "reset");
  }

  private static History holding(History history, int fault, Integer... ids) {
    return history.event(new Event.Held(fault, List.of(ids), history.out.nowMicros()));
  }

  @ParameterizedTest
  @CsvSource({
    "20, CONFIRMED, 1000, fail [resumes-within]",
    "20, CONFIRMED, 1001, inconclusive",
    "19, CONFIRMED, 0, inconclusive",
    "20, NACKED, 0, inconclusive"
  })
  void twentyMessagesMustHaveBeenOnOfferInTime(
      int count, Answer answer, long after, String expected) {
    History history =
        reset("resumes-within=1s", "lost=any").interrupted(1, "consumer-1").millis(after);
    IntStream.range(0, count).forEach(id -> history.sent(id, MessageKind.OK, answer));

    assertThat(outcome(history.millis(2_000).settle())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1000, inconclusive", "1001, fail [resumes-within]"})
  void aRunThatEndsBeforeTheDeadlineProvesNothing(long millis, String expected) {
    History history = reset("resumes-within=1s").interrupted(1, "consumer-1").event(BACKLOG);

    assertThat(outcome(history.millis(millis).settle())).isEqualTo(expected);
  }

  @Test
  void aDeliveryAtTheMomentOfTheFaultIsAnOldOne() {
    History history =
        reset("resumes-within=1s").interrupted(1, "consumer-1").event(BACKLOG).done(0);

    assertThat(history.millis(1_999).settle().reason())
        .isEqualTo("consumer-1 had not resumed after 2 s (limit 1 s).");
  }

  @Test
  void theSlowestOfSeveralResumptionsIsJudgedAndLaterWorkDoesNotMoveIt() {
    History history =
        reset("resumes-within=1s")
            .interrupted(1, "consumer-1")
            .interrupted(1, "consumer-2")
            .event(BACKLOG);
    history.millis(99).done(0).millis(1_899).confirmed(1).acked(1, 2).effect(1);

    Summary summary = history.millis(5_000).done(2).settle();

    assertThat(summary.reason()).isEqualTo("consumer-2 resumed only after 2 s (limit 1 s).");
    assertThat(check(summary, "resumes-within"))
        .returns("2 s", Check::measured)
        .returns("", Check::note);
    assertThat(summary.faults().get(0).resumedMillis()).isEqualTo(2_000);
  }

  @Test
  void ofTwoResumptionsInTimeTheSlowerIsShown() {
    History history =
        reset("resumes-within=1s").interrupted(1, "consumer-1").interrupted(1, "consumer-2");
    history.millis(99).done(0).millis(99).confirmed(1).acked(1, 2).effect(1);

    assertThat(check(history.settle(), "resumes-within").measured()).isEqualTo("200 ms");
  }

  @Test
  void aProvedDelayIsNotHiddenByALongerOneWithNoWorkOnOffer() {
    History history = reset("resumes-within=1s").interrupted(1, "consumer-2").millis(5_000);
    history.fault(2, "reset").interrupted(2, "consumer-1").event(BACKLOG).millis(2_000).done(0);

    assertThat(outcome(history.settle())).isEqualTo("fail [resumes-within]");
  }

  @Test
  void aResumptionThatWasNotSeenIsNotHiddenByALongerOneThatWas() {
    History history = reset("resumes-within=1s").interrupted(1, "consumer-1").millis(500).done(0);

    Summary summary = history.fault(2, "reset").interrupted(2, "consumer-2").settle();

    assertThat(summary.reason())
        .isEqualTo("Too few messages, or too little time, followed the fault to show a recovery.");
    assertThat(summary.faults()).extracting(Fault::resumedMillis).containsExactly(501L, null);
  }

  @Test
  void heldMessagesAreDoneWithTheLastOfThem() {
    History history = holding(holding(reset("held-done-within=1s"), 1), 1, 0, 1);
    history.done(0).millis(1_998).done(1).millis(500).done(2);

    Summary summary = history.settle();

    assertThat(summary.reason())
        .isEqualTo("the messages held at the fault were done only after 2 s (limit 1 s).");
    assertThat(summary.faults().get(0).heldDoneMillis()).isEqualTo(2_000);
  }

  @Test
  void aHeldMessageThatIsHandedBackIsNotDone() {
    History history = holding(reset("held-done-within=1s"), 1, 0).sent(0, MessageKind.OK);
    history.delivered(0, 2, true).settled(0, 2, Settlement.REQUEUED).millis(2_000);

    assertThat(history.settle().reason()).contains("not done after 2 s");
  }

  @Test
  void aHeldMessageMayBeDoneInTheMicrosecondOfTheFaultAndAmongOthers() {
    History history = reset("held-done-within=1s").done(1).done(0);
    long since = history.out.nowMicros();
    history.done(2).event(new Event.Held(1, List.of(0, 2), since)).millis(2_000);

    assertThat(history.settle().faults().get(0).heldDoneMillis()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"1000000, inconclusive", "1000001, fail [listed-within]"})
  void aFleetThatWasNotListedFailsOnlyIfItWasWaitedFor(long waited, String expected) {
    History history = reset("listed-within=1s").event(new Event.Relisted(1, true, 1_000_000));

    assertThat(outcome(history.event(new Event.Relisted(1, false, waited)).settle()))
        .isEqualTo(expected);
  }

  @Test
  void aFleetThatWasNotListedIsNotHiddenByASlowerOneThatWas() {
    History history = reset("listed-within=1s").event(new Event.Relisted(1, true, 900_000));

    Summary summary = history.event(new Event.Relisted(1, false, 5_000)).settle();

    assertThat(summary.doubts()).containsExactly("\"listed-within\" could not be judged.");
    assertThat(check(summary, "listed-within").measured()).isEqualTo("not after 5 ms");
  }
}
