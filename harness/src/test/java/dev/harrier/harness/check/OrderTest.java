package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.check;
import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderTest {
  private static History ordered() {
    return expecting("reordered=0").effects("row").event(new Event.Ordered(2, true));
  }

  private static Summary inOrderOf(History history, int... ids) {
    IntStream.of(ids).forEach(history::effect);
    return history.read(1).settle();
  }

  @Test
  void theMessageThatWasOvertakenIsCountedAndItsStoryNamesTheOther() {
    Summary summary = inOrderOf(ordered().keyed(0, 1).keyed(1, 1).keyed(2, 1), 1, 2, 0);

    assertThat(summary.reason()).isEqualTo("1 message was applied out of order.");
    assertThat(summary.messages().reordered()).isOne();
    assertThat(summary.stories().get(0).lines())
        .extracting(Story.Line::text)
        .contains("its effect came after that of m2, which was sent later with the same key, 1");
  }

  @Test
  void keysAndRoutesHaveNoOrderAmongThem() {
    History history = ordered().keyed(0, 0).keyed(1, 1).confirmed(2);
    history.out.keyed(2, 0, 1);

    assertThat(outcome(inOrderOf(history, 2, 1, 0))).isEqualTo("pass");
  }

  @Test
  void onlyTheFirstOfARepeatedEffectHasAPlace() {
    History history = new History(false, "reordered=0").event(new Event.Ordered(1, true));

    assertThat(outcome(inOrderOf(history.keyed(0, 0).keyed(1, 0), 0, 1, 0, 1, 0)))
        .isEqualTo("pass");
  }

  @Test
  void aMessageThatWasNotConfirmedMayHaveReachedTheQueueAtAnyTime() {
    History history = ordered().sent(0, MessageKind.OK, Answer.NACKED);
    history.out.keyed(0, 0, 0);

    assertThat(outcome(inOrderOf(history.keyed(1, 0), 1, 0))).isEqualTo("pass");
  }

  @Test
  void aParkedMessageLeavesAGapAndNoDisorder() {
    History history = ordered().keyed(0, 0).sent(1, MessageKind.POISON, Answer.CONFIRMED);
    history.out.keyed(1, 0, 0);

    assertThat(outcome(inOrderOf(history.keyed(2, 0).found(1, Place.PARKED), 0, 2)))
        .isEqualTo("pass");
  }

  @ParameterizedTest
  @CsvSource({"1, pass", "2, fail [reordered]"})
  void aRequestFollowsOnlyThoseThatWereAnsweredBeforeItWasSent(int first, String outcome) {
    History history = expecting("reordered=0").event(new Event.Ordered(1, false));
    history.sent(0, MessageKind.OK).out.keyed(0, 0, 0);
    history.keyed(1, 0).out.answered(0, Answer.CONFIRMED);
    history.keyed(2, 0);

    assertThat(outcome(first == 1 ? inOrderOf(history, 1, 0, 2) : inOrderOf(history, 1, 2, 0)))
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 0"})
  void aSourceThatHidesOrderProvesNothingEitherWay(int first, int second) {
    History history = ordered().keyed(0, 0).keyed(1, 0).effect(first).effect(second);

    Summary summary = history.event(new Event.SourceRead(0, true, true, "It is a set.")).settle();

    assertThat(outcome(summary)).isEqualTo("inconclusive");
    assertThat(summary.reason()).isEqualTo("The effect source cannot show order. It is a set.");
    assertThat(summary.messages().reordered()).isNull();
    assertThat(check(summary, "reordered").measured()).isEqualTo("unknown");
  }

  @Test
  void aPassSaysWhetherOrderWasPutToTheTest() {
    Supplier<History> oneByOne = () -> ordered().keyed(0, 0).acked(0, 1).keyed(1, 0).acked(1, 1);

    assertThat(inOrderOf(ordered().keyed(0, 0).keyed(1, 0).acked(0, 1).acked(1, 1), 0, 1).reason())
        .contains("Order held within each of 2 keys, with 1 message sent while");
    assertThat(inOrderOf(oneByOne.get(), 0, 1).reason())
        .contains("held. No key had two messages in flight");
    Event asked = new Event.Required(List.of("reordered"));
    assertThat(outcome(inOrderOf(oneByOne.get().event(asked), 0, 1))).isEqualTo("inconclusive");
  }

  @Test
  void aMessageIsUnfinishedUntilItsLastHop() {
    History history =
        ordered().keyed(0, 0).acked(0, 1).keyed(1, 0).acked(1, 1).acked(0, 2).acked(1, 2);

    assertThat(inOrderOf(history, 0, 1).reason()).contains("with 1 message sent while");
  }

  @Test
  void aRequestPutsOrderToTheTestIfTheOneBeforeWasAnswered() {
    Supplier<History> requests = () -> expecting("reordered=0").event(new Event.Ordered(1, false));
    Supplier<History> inTurn = () -> requests.get().keyed(0, 0).acked(0, 1).keyed(1, 0);
    History overlapping = requests.get().event(new Event.Required(List.of("reordered")));
    overlapping.sent(0, MessageKind.OK).out.keyed(0, 0, 0);
    overlapping.keyed(1, 0).out.answered(0, Answer.CONFIRMED);

    assertThat(inOrderOf(inTurn.get(), 0, 1).reason())
        .contains("1 request sent after the one before was answered");
    assertThat(inOrderOf(inTurn.get(), 1, 0).causes())
        .extracting(Cause::key)
        .containsExactly("overtaken-after-reply");
    assertThat(inOrderOf(overlapping, 0, 1).reason()).endsWith("Lower load.rate.");
  }

  @Test
  void theCauseFollowsFromWhatTheLateMessageMet() {
    Map<String, UnaryOperator<History>> stories =
        Map.of(
            "competing-consumers", run -> run.acked(0, 1),
            "concurrent-handlers", run -> run.event(new Event.OneActiveConsumer()).acked(0, 1),
            "overtaken-after-requeue",
                run -> run.delivered(0, 1, false).settled(0, 1, Settlement.REQUEUED),
            "overtaken-after-interruption", run -> run.delivered(0, 1, false).delivered(0, 2, true),
            "overtaken-during-retry", run -> run.sent(0, MessageKind.FLAKY).acked(0, 1));

    stories.forEach(
        (cause, story) ->
            assertThat(inOrderOf(story.apply(ordered().keyed(0, 0).keyed(1, 0)), 1, 0).causes())
                .extracting(Cause::key)
                .containsExactly(cause));
  }
}
