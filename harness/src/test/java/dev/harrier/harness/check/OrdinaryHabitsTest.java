package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.check;
import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.reports.summary.Finding;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Standbys, removed routes and queues that hold no work. */
class OrdinaryHabitsTest {
  /** Resets consumer-1, after which consumer-2 does all the work for 10 s. */
  private static History handedOver(Event... afterOneSecond) {
    History history = expecting("resumes-within=5s").event(new Event.OneActiveConsumer());
    history
        .event(new Event.Disconnected(1, "reset"))
        .fault(1, "reset")
        .interrupted(1, "consumer-1");
    IntStream.range(0, 20).forEach(id -> history.confirmed(id).millis(1).acked(id, 2).effect(id));
    history.millis(960).event(new Event.Connected(3, "consumer-1"));
    Stream.of(afterOneSecond).forEach(history::event);
    return history.millis(9_000);
  }

  @Test
  void aStandbyHasResumedOnceItIsBack() {
    for (Event back : List.of(new Event.Subscribed(3, "work", false, 10), new Event.StoodBy(3))) {
      Summary summary = handedOver(back).settle();

      assertThat(outcome(summary)).isEqualTo("pass");
      assertThat(check(summary, "resumes-within").measured()).isEqualTo("1 s");
    }
  }

  @Test
  void anInstanceThatNeverSubscribesAgainIsNoStandby() {
    assertThat(outcome(handedOver().settle())).isEqualTo("fail [resumes-within]");
  }

  @Test
  void aStandbyHasNotResumedWhileNobodyServesTheQueue() {
    History history = expecting("resumes-within=5s").event(new Event.OneActiveConsumer());
    history.fault(1, "pause").interrupted(1, "consumer-1");
    IntStream.range(0, 20).forEach(history::confirmed);
    history.millis(6_000);
    IntStream.range(0, 20).forEach(id -> history.acked(id, 2).effect(id));

    assertThat(outcome(history.settle())).isEqualTo("fail [resumes-within]");
  }

  @Test
  void aReturnIsChargedUnlessAFaultHadTakenTheQueueAway() {
    History history = expecting().done(0).event(new Event.FaultBegan(1, "kill-node", "node 1"));
    history.event(new Event.QueueAway(1)).sent(1, MessageKind.OK, Answer.RETURNED);
    history
        .event(new Event.FaultEnded(1, true, "killed"))
        .sent(2, MessageKind.OK, Answer.NO_EXCHANGE);

    assertThat(history.settle().reason()).isEqualTo("1 message was returned as unroutable.");
  }

  @Test
  void aStandstillOfAnotherQueuesOwnMessagesIsNotCharged() {
    Summary summary =
        expecting()
            .done(0)
            .event(new Event.Depth(0, 0))
            .end(
                new Event.Stalled(30_000_000, "greetings held 2 ready."),
                new Event.QueuesRead(2),
                new Event.EffectsRead(true, true));

    assertThat(outcome(summary)).isEqualTo("inconclusive");
    assertThat(summary.reason()).contains("topology.output-queues");
  }

  @Test
  void theTimeThatTheBrokerWasDownIsNotTimeWithoutASubscription() {
    Function<Integer, List<String>> findingsAfter =
        ownMillis -> {
          History history =
              expecting().done(0).event(new Event.FaultBegan(1, "kill-node", "node 1"));
          history.event(new Event.Disconnected(1, "closed")).millis(20_000);
          history.interrupted(1, "consumer-1").event(new Event.FaultEnded(1, true, "killed"));
          return history.millis(ownMillis).settle().findings().stream().map(Finding::key).toList();
        };

    assertThat(findingsAfter.apply(1_000)).isEmpty();
    assertThat(findingsAfter.apply(11_000)).containsExactly("no-subscription");
  }
}
