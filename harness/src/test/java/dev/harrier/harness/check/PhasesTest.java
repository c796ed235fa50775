package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Phase;
import dev.harrier.reports.summary.Summary;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PhasesTest {
  /** Message 1 is held when the connection drops at 1 s. Work resumes at 4 s. */
  private static History dropped() {
    History history =
        expecting().done(0).millis(899).confirmed(1).delivered(1, 1, false).millis(100);
    history.fault(1, "drop").interrupted(1, "consumer-1");
    return history.millis(2_999).done(2);
  }

  @Test
  void whatAFaultDelayedCountsDuringItAndIdleTimeCountsNowhere() {
    History history = dropped().done(3).millis(6_998).acked(1, 2).effect(1);

    Summary summary = history.millis(499).done(4).millis(499).done(5).millis(30_000).settle();

    assertThat(summary.phases())
        .extracting(
            Phase::name,
            Phase::startMillis,
            Phase::endMillis,
            phase -> phase.latencyMicros().samples(),
            phase -> phase.latencyMicros().max() / 100_000)
        .containsExactly(
            tuple("before drop", 0L, 1_000L, 1L, 0L),
            tuple("during drop", 1_000L, 11_000L, 3L, 101L),
            tuple("after drop", 11_000L, 12_000L, 2L, 0L));
    assertThat(summary.phases().get(2).completedPerSecond()).isEqualTo(2);
    assertThat(summary.faults().get(0).recovery())
        .isEqualTo(new Fault.Recovery(4_000L, 11_000, true));
  }

  @Test
  void aRecoveryIsIncompleteIfTheRunEndsOrTheNextFaultBeginsFirst() {
    Summary overtaken =
        dropped()
            .millis(1_000)
            .fault(2, "reset")
            .millis(1_000)
            .acked(1, 2)
            .effect(1)
            .millis(5)
            .settle();
    Summary never =
        expecting().done(0).fault(1, "drop").interrupted(1, "consumer-1").millis(99).settle();

    assertThat(overtaken.faults().get(0).recovery())
        .isEqualTo(new Fault.Recovery(4_000L, 5_000, false));
    assertThat(never.faults().get(0).recovery()).isEqualTo(new Fault.Recovery(null, 100, false));
  }

  @Test
  void aMessageThatFailsOnPurposeDoesNotProlongAFault() {
    History history =
        expecting().sent(0, MessageKind.FLAKY, Answer.CONFIRMED).millis(10).fault(1, "reset");

    Summary summary = history.millis(5_000).acked(0, 1).effect(0).millis(5).settle();

    assertThat(summary.faults().get(0).recovery().endMillis()).isEqualTo(10);
  }

  @Test
  void phasesFollowTheFaultsThatHitInTheOrderOfTheirLanding() {
    History history = expecting().event(new Event.FaultBegan(1, "crash", "consumer-1")).millis(10);
    history.fault(2, "reset").event(new Event.FaultBegan(3, "missed", "consumer-1")).millis(10);
    history
        .event(new Event.FaultLanded(1, history.out.nowMicros()))
        .interrupted(1, "consumer-1")
        .confirmed(0);

    assertThat(history.event(new Event.FaultEnded(1, true, "")).millis(1).settle().phases())
        .extracting(Phase::name, Phase::startMillis, Phase::endMillis, Phase::latencyMicros)
        .containsExactly(
            tuple("before reset (fault 1)", 0L, 10L, null),
            tuple("after reset (fault 1)", 10L, 20L, null),
            tuple("during crash (fault 2)", 20L, 21L, null));
  }

  @Test
  void thePhasesAndTheTimelineHaveTheRunsSamplesAndItsMaximum() {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      History history = expecting();
      for (int id = 0; id < 9; id++) {
        history.millis(2).confirmed(id).millis(2);
        if (id == 2 || (id > 2 && random.nextInt(3) == 0)) {
          history.fault(id, "reset").interrupted(id, "consumer-1");
        }
        history.micros(1_000 + random.nextInt(25_000_000)).acked(id, 1).effect(id);
      }
      Summary summary = history.millis(5).settle();

      long max = summary.latencyMicros().max();
      var latencies =
          summary.phases().stream().map(Phase::latencyMicros).filter(Objects::nonNull).toList();
      assertThat(latencies.stream().mapToLong(each -> each.samples()).sum()).isEqualTo(9);
      assertThat(latencies.stream().mapToLong(each -> each.max()).max()).hasValue(max);
      assertThat(
              summary.timeline().maxMicros().stream().filter(Objects::nonNull).max(Long::compare))
          .hasValue(max);
    }
  }

  @Test
  void aRunWhoseEffectsWereNeverReadShowsWhatItsAcksDid() {
    History history = expecting().confirmed(0).acked(0, 1).millis(498).confirmed(1).acked(1, 1);

    Summary summary = history.millis(5).end();

    assertThat(History.outcome(summary)).isEqualTo("inconclusive");
    assertThat(History.check(summary, "duplicated").measured()).isEqualTo("unknown");
    assertThat(summary.throughputPerSecond()).isEqualTo(4);
    assertThat(summary.timeline().completed()).containsExactly(1L, 0L, 1L);
    assertThat(summary.notes()).singleElement().asString().contains("done at its first ack");
  }
}
