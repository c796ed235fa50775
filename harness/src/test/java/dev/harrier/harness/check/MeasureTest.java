package dev.harrier.harness.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Event;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasureTest {
  @ParameterizedTest
  @CsvSource({
    "max-held=300, 300, 12, pass",
    "max-held=300, 12, 301, fail [max-held]",
    "disturbed=0, 1, 0, fail [disturbed]",
    "resubscribes-within=1s, 1000000, 5, pass",
    "resubscribes-within=1s, 1000001, 5, fail [resubscribes-within]",
    "capacity=200/s, 200, 900, pass",
    "capacity=200/s, 900, 199, fail [capacity]"
  })
  void theWorstFigureIsJudged(String expectation, long one, long other, String outcome) {
    String key = expectation.split("=")[0];
    History history =
        History.expecting(expectation)
            .done(0)
            .event(new Event.Measured(key, one))
            .event(new Event.Measured(key, other));

    assertThat(History.outcome(history.settle())).isEqualTo(outcome);
  }

  @Test
  void aHarnessThatStoodStillBlamesNobodyForALowCapacity() {
    History history =
        History.expecting("capacity=200/s")
            .done(0)
            .event(new Event.Doubt(Event.Scope.TIMING, "It stood still."))
            .event(new Event.Measured("capacity", 0));

    assertThat(History.outcome(history.settle())).isEqualTo("inconclusive");
  }

  @ParameterizedTest
  @CsvSource({"true, pass", "false, fail [held-done-within]"})
  void aHeldMessageCountsAsDoneIfItIsBetweenTheFaultAndTheNoteOfIt(
      boolean afterTheFault, String outcome) {
    History history =
        History.expecting("held-done-within=1s")
            .event(new Event.FaultBegan(1, "stop", "consumer-1"));
    long before = history.out.nowMicros();
    long after = history.done(0).millis(1).out.nowMicros();
    history
        .event(new Event.Held(1, List.of(0), afterTheFault ? before : after))
        .event(new Event.FaultEnded(1, true, ""))
        .millis(2_000);

    assertThat(History.outcome(history.settle())).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({"20, fail [resumes-within]", "19, inconclusive"})
  void aBacklogIsWorkOnOfferWhileNothingIsPublished(int ready, String outcome) {
    History history = History.expecting("resumes-within=1s").done(0);
    history
        .event(new Event.FaultBegan(1, "memory-alarm", "the broker"))
        .event(new Event.Interrupted(1, "consumer-1", history.out.nowMicros()))
        .event(new Event.Depth(ready, 0))
        .millis(2_000)
        .event(new Event.FaultEnded(1, true, ""));

    assertThat(History.outcome(history.settle())).isEqualTo(outcome);
  }

  @Test
  void aFigureIsJudgedOnlyUnderItsOwnKey() {
    History history = History.expecting("disturbed=0", "capacity=200/s").done(0);
    history.event(new Event.Measured("disturbed", 0)).event(new Event.Measured("capacity", 200));

    assertThat(History.outcome(history.settle())).isEqualTo("pass");
  }
}
