package dev.harrier.harness.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObservationTest {
  /** Consumer 2 does so many of the messages while 30% ± 10 is wanted of it. */
  private static History observed(int theirs, int all) {
    History history = History.expecting().confirmed(0).delivered(0, 2, false).millis(1);
    history
        .event(new Event.FaultBegan(1, "observe", "consumer-2"))
        .event(new Event.ShareWanted(1, List.of("consumer-2"), 0.3, 0.1));
    history.settled(0, 2, Settlement.ACKED).effect(0);
    for (int id = 1; id <= all; id++) {
      history.confirmed(id).acked(id, id <= theirs ? 2 : 1).effect(id);
    }
    return history
        .event(new Event.FaultEnded(1, true, ""))
        .confirmed(all + 1)
        .acked(all + 1, 2)
        .effect(all + 1);
  }

  @ParameterizedTest
  @CsvSource({
    "20, 100, pass",
    "40, 100, pass",
    "19, 100, fail [share]",
    "41, 100, fail [share]",
    "30, 99, inconclusive",
    "0, 99, inconclusive"
  })
  void aShareIsOfTheMessagesDeliveredAndDoneInItsTime(int theirs, int all, String outcome) {
    assertThat(History.outcome(observed(theirs, all).settle())).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({"20, 20, pass", "19, 20, fail [subscriptions]", "21, 21, fail [subscriptions]"})
  void aCountMustHoldThroughout(int fewest, int most, String outcome) {
    History history =
        History.expecting().done(0).event(new Event.Counted("subscriptions", 20, fewest, most));

    assertThat(History.outcome(history.settle())).isEqualTo(outcome);
  }

  @Test
  void eachObservationIsShownAndOneThatIsWrongFails() {
    History history =
        observed(41, 100).event(new Event.ShareWanted(2, List.of("consumer-1"), 1, 0));
    history
        .event(new Event.Counted("subscriptions", 2, 2, 2))
        .event(new Event.Counted("subscriptions", 2, 1, 2));

    Summary summary = history.settle();

    assertThat(summary.reason())
        .isEqualTo(
            "share measured 41% where 30% ± 10 was wanted; subscriptions measured 1 to 2 where 2 was wanted.");
    assertThat(History.check(summary, "share"))
        .returns("30% ± 10, 100%", Check::expected)
        .returns("41%, unknown", Check::measured)
        .returns("Fewer than 100 messages were done while a share was observed.", Check::note);
  }

  @Test
  void aSubjectIsNotBlamedForACommandThatFailed() {
    History history =
        observed(0, 100)
            .event(new Event.FaultBegan(2, "run", "fleet"))
            .event(new Event.FaultEnded(2, false, "it did not start"));

    Event stoodStill = new Event.Doubt(Event.Scope.TIMING, "The harness stood still.");

    assertThat(History.outcome(history.settle())).isEqualTo("inconclusive");
    assertThat(History.outcome(observed(0, 100).event(stoodStill).settle()))
        .isEqualTo("inconclusive");
  }

  @Test
  void theEndOfAnotherFaultDoesNotEndAnObservation() {
    History history =
        History.expecting()
            .event(new Event.ShareWanted(1, List.of("consumer-1"), 1, 0))
            .fault(2, "run");
    IntStream.range(0, 100).forEach(history::done);

    assertThat(History.outcome(history.settle())).isEqualTo("pass");
  }
}
