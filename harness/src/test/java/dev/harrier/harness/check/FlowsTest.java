package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Settlement;
import dev.harrier.reports.summary.Cause;
import dev.harrier.reports.summary.Hop;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A shop takes requests and writes an order. Billing consumes its event and writes an invoice. */
class FlowsTest {
  private static final int BILLING = 2;
  private static final int SHOP = 3;
  private static final int ORDER = 0;
  private static final int INVOICE = 1;

  /** Enough for one failed request to be a small share of the load. */
  private static final int HEALTHY = 20;

  private static final int NEXT = HEALTHY;

  private final History history =
      History.expecting("crashes=any")
          .event(new Event.ServiceListed("shop", List.of("consumer-1"), List.of(), true, false))
          .event(
              new Event.ServiceListed(
                  "billing", List.of("consumer-2"), List.of("work"), false, false))
          .event(new Event.SeveralHops())
          .event(new Event.Serving(SHOP, "consumer-1"))
          .effects("order", "invoice");

  FlowsTest() {
    IntStream.range(0, HEALTHY)
        .forEach(id -> accepted(id).millis(5).acked(id, BILLING).had(id, ORDER, INVOICE));
  }

  private History requested(int id) {
    return history.sent(id, MessageKind.OK).delivered(id, SHOP, false).millis(2);
  }

  private History accepted(int id) {
    requested(id).settled(id, SHOP, Settlement.ACKED).out.answered(id, Answer.CONFIRMED);
    return history;
  }

  private History failed(int id) {
    return requested(id).settled(id, SHOP, Settlement.FAILED);
  }

  private Summary judged() {
    return history.read(2).settle();
  }

  @ParameterizedTest
  @CsvSource({"0, pass", "1, fail [lost]", "2, pass"})
  void aRequestWithNoReplyIsDoneInFullOrNotAtAll(int effects, String outcome) {
    failed(NEXT).had(NEXT, IntStream.range(0, effects).toArray());

    assertThat(outcome(judged())).isEqualTo(outcome);
  }

  @Test
  void anErrorStatusNeitherForbidsAnEffectNorExcusesHalfOfThem() {
    failed(NEXT).acked(NEXT, BILLING).had(NEXT, ORDER, INVOICE).out.answered(NEXT, Answer.NACKED);
    failed(NEXT + 1).had(NEXT + 1, ORDER).out.answered(NEXT + 1, Answer.NACKED);

    Summary summary = judged();

    assertThat(outcome(summary)).isEqualTo("fail [lost]");
    assertThat(summary.stories()).extracting(Story::id).containsExactly("m" + (NEXT + 1));
  }

  @Test
  void aProducerThatRefusesMuchOfItsLoadHasNotBeenTested() {
    IntStream.range(NEXT, NEXT + 5).forEach(this::failed);

    Summary summary = judged();

    assertThat(outcome(summary)).isEqualTo("inconclusive");
    assertThat(summary.reason()).contains("only 20 of 25 requests got a 2xx");
  }

  @Test
  void eachLossNamesItsOwnHop() {
    accepted(NEXT).had(NEXT, ORDER);
    accepted(NEXT + 1).acked(NEXT + 1, BILLING).had(NEXT + 1, ORDER);

    Summary summary = judged();

    assertThat(summary.causes())
        .extracting(Cause::evidence)
        .satisfiesExactlyInAnyOrder(
            text -> assertThat(text).endsWith("got as far as shop, and never reached billing."),
            text -> assertThat(text).endsWith("got as far as billing."));
    assertThat(summary.causes())
        .extracting(Cause::key)
        .containsExactlyInAnyOrder("accepted-not-done", "acked-half-done");
    assertThat(summary.stories().get(1).lines())
        .extracting(Story.Line::text)
        .containsSubsequence(
            "requested of consumer-1",
            "accepted with a 2xx by consumer-1",
            "delivered to consumer-2",
            "acked by consumer-2");
  }

  @Test
  void latencyIsGivenForEachHopAndEndToEnd() {
    Summary summary = judged();

    assertThat(summary.hops())
        .extracting(
            Hop::service,
            hop -> Math.round(hop.handlingMicros().p50() / 1000.0),
            hop -> Math.round(hop.sinceSentMicros().p50() / 1000.0))
        .containsExactly(tuple("shop", 2L, 2L), tuple("billing", 1L, 8L));
    assertThat(summary.latencyMicros().p50()).isBetween(7_900L, 8_100L);
  }

  @Test
  void aRequestThatWasSentTwiceIsStillTimedToItsLastHop() {
    accepted(NEXT);
    accepted(NEXT).millis(500).acked(NEXT, BILLING).had(NEXT, ORDER, INVOICE);

    assertThat(judged().latencyMicros().max()).isGreaterThan(500_000L);
  }

  @Test
  void aMessageIsNotDoneBeforeAServiceThatFirstGetsItAsARepeat() {
    accepted(NEXT).millis(500).delivered(NEXT, BILLING, true);
    history.settled(NEXT, BILLING, Settlement.ACKED).had(NEXT, ORDER, INVOICE);

    assertThat(judged().latencyMicros().max()).isBetween(500_000L, 505_000L);
  }

  @ParameterizedTest
  @CsvSource({
    "COMMIT;basic.publish;2xx reply, 2, true, false, commit-before-publish",
    "basic.publish;COMMIT;2xx reply, 2, true, false, publish-before-commit",
    "2xx reply;COMMIT;basic.publish, 2, true, true, reply-before-work",
    "COMMIT;2xx reply;basic.publish, 3, false, true, publish-without-confirm"
  })
  void aProducersGapHasItsOwnPattern(
      String steps, int struck, boolean confirms, boolean replied, String pattern) {
    List<String> labels = List.of(steps.split(";"));
    int reply = labels.indexOf("2xx reply") + 1;
    for (int step = 1; step <= labels.size(); step++) {
      String label = labels.get(step - 1);
      history.event(
          new Event.StepFound(
              step,
              Steps.Path.HEALTHY,
              step == reply ? Steps.Step.CLIENT : "server",
              label,
              1,
              true,
              step != reply && (confirms || label.equals("COMMIT")),
              step == reply,
              step > reply,
              0,
              step == struck || step == reply
                  ? List.of(step == reply ? Steps.Fault.CRASH_AFTER : Steps.Fault.CRASH_BEFORE)
                  : List.of()));
    }
    (replied ? accepted(NEXT) : failed(NEXT)).had(NEXT, ORDER);
    tried(struck, Steps.Fault.CRASH_BEFORE, NEXT);
    accepted(NEXT + 1).had(NEXT + 1, replied ? new int[] {ORDER} : new int[] {ORDER, INVOICE});
    tried(reply, Steps.Fault.CRASH_AFTER, NEXT + 1);

    assertThat(judged().steps().gaps()).extracting(Steps.Gap::pattern).containsOnly(pattern);
  }

  private void tried(int step, Steps.Fault fault, int id) {
    history.event(
        new Event.StepTried(
            step,
            fault,
            false,
            true,
            "hit",
            history.out.nowMicros(),
            id,
            id + 1,
            List.of(id),
            true));
  }
}
