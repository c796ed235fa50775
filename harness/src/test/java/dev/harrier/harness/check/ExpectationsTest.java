package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.check;
import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.harrier.harness.input.Names;
import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.MessageKind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.harness.scenario.Expect;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Check.Outcome;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every expectation, at its limit and just past it. */
class ExpectationsTest {
  private record Case(String limit, long atLimit, long pastLimit, BiConsumer<History, Long> play) {
    Summary judge(String key, long value, Event... doubts) {
      History history = expecting(key + "=" + limit);
      play.accept(history, value);
      Stream.of(doubts).forEach(history::event);
      return history.settle();
    }
  }

  private static final long SECOND = 1_000_000;
  private static final Map<String, Case> CASES = new TreeMap<>();

  /** What a harness that stands still cannot bring about. */
  private static final Set<String> TIMELESS =
      Set.of(
          "lost",
          "duplicated",
          "unexpected",
          "wrong",
          "reordered",
          "unroutable",
          "remaining",
          "leftover",
          "parked",
          "expired",
          "untimed");

  static {
    count("lost", History::confirmed);
    count("duplicated", (run, id) -> run.done(id).effect(id));
    count("unexpected", History::effect);
    count(
        "wrong",
        (run, id) -> (id == 1 ? run.effects("row").effect(0) : run).done(id).out.wrong(id, 0));
    count(
        "reordered",
        (run, id) ->
            run.event(new Event.Ordered(1, true))
                .keyed(10 * id, 0)
                .keyed(10 * id + 1, 0)
                .effect(10 * id + 1)
                .effect(10 * id));
    count("unroutable", (run, id) -> run.sent(id, MessageKind.OK, Answer.RETURNED));
    count("remaining", (run, id) -> run.confirmed(id).found(id, Place.WAITING));
    count("leftover", (run, id) -> run.done(id).found(id, Place.WAITING));
    count("parked", (run, id) -> run.confirmed(id).found(id, Place.PARKED));
    count("expired", (run, id) -> run.confirmed(id).found(id, Place.EXPIRED));
    count("untimed", (run, id) -> run.confirmed(id).effect(id));
    count("redelivered", (run, id) -> run.done(id).delivered(id, 1, true));
    count("max-deliveries", (run, id) -> run.sent(9, MessageKind.OK).delivered(9, 1, false));
    count(
        "crashes",
        (run, id) ->
            run.event(new Event.Exited("consumer-1", 1, false))
                .event(new Event.Exited("consumer-2", 1, true)));
    count("unclean-exits", (run, id) -> run.event(drained(1, false)).event(drained(1, true)));
    measured("max-held", "2", 2, 3);
    measured("disturbed", "2", 2, 3);
    measured("resubscribes-within", "1s", SECOND, SECOND + 1);
    measured("capacity", "200/s", 200, 199);
    time(
        "drains-within",
        (run, micros) ->
            run.done(0)
                .event(drained(5, true))
                .event(drained(micros, true))
                .event(drained(6, true)));
    time(
        "listed-within",
        (run, micros) ->
            run.done(0)
                .event(new Event.Relisted(1, true, 5))
                .event(new Event.Relisted(2, true, micros)));
    time("max-gap", (run, micros) -> run.confirmed(0).micros(micros - 1_000).acked(0, 1).effect(0));
    time(
        "resumes-within",
        (run, micros) ->
            run.fault(1, "reset")
                .interrupted(1, "consumer-1")
                .event(new Event.Depth(20, 0))
                .micros(micros - 1_000)
                .done(0));
    time(
        "held-done-within",
        (run, micros) ->
            run.fault(1, "reset")
                .event(new Event.Held(1, List.of(0), run.out.nowMicros()))
                .micros(micros - 1_000)
                .done(0));
    // The run itself holds the time against this limit, and records a stall once it is past.
    time(
        "progress-within",
        (run, micros) ->
            run.done(0)
                .event(micros > SECOND ? new Event.Stalled(micros, "") : new Event.Settled()));
    percentile("p50", 2);
    percentile("p99", 100);
    percentile("p999", 1_000);
  }

  private static void count(String key, BiConsumer<History, Integer> once) {
    CASES.put(
        key,
        new Case(
            "2",
            2,
            3,
            (run, times) -> {
              run.done(0);
              IntStream.rangeClosed(1, times.intValue()).forEach(id -> once.accept(run, id));
            }));
  }

  private static void measured(String key, String limit, long at, long past) {
    CASES.put(
        key,
        new Case(
            limit, at, past, (run, value) -> run.done(0).event(new Event.Measured(key, value))));
  }

  private static void time(String key, BiConsumer<History, Long> play) {
    CASES.put(key, new Case("1s", SECOND, SECOND + 1, play));
  }

  /** Of so many samples, the slowest lies beyond the percentile and the next is it. */
  private static void percentile(String key, int samples) {
    CASES.put(
        key,
        new Case(
            "2ms",
            2_000,
            2_001,
            (run, micros) -> {
              run.confirmed(0).millis(500).acked(0, 1).effect(0);
              run.confirmed(1).micros(micros - 1_000).acked(1, 1).effect(1);
              IntStream.range(2, samples).forEach(run::done);
            }));
  }

  private static Event drained(long micros, boolean clean) {
    return new Event.Drained("consumer-1", micros, clean, "was killed");
  }

  /** From the model, so that a new expectation fails here until it has a case. */
  static Stream<String> keys() {
    return Stream.of(Expect.class.getRecordComponents()).map(each -> Names.kebab(each.getName()));
  }

  @ParameterizedTest
  @MethodSource("keys")
  void holdsAtItsLimitAndBreaksJustPastIt(String key) {
    Case each = CASES.get(key);
    Event stoodStill = new Event.Doubt(Event.Scope.TIMING, "The harness stood still.");
    Event brokeOff = new Event.Doubt(Event.Scope.EVIDENCE, "The broker died.");
    String fails = "fail [" + key + "]";

    Summary atLimit = each.judge(key, each.atLimit());
    Summary pastLimit = each.judge(key, each.pastLimit());

    assertThat(outcome(atLimit)).isEqualTo("pass");
    assertThat(check(atLimit, key).outcome()).isEqualTo(Outcome.HELD);
    assertThat(outcome(pastLimit)).isEqualTo(fails);
    assertThat(pastLimit.reason()).matches("\\w.{10,}\\.");
    assertThat(check(pastLimit, key).expected()).containsPattern("[12]");
    assertThat(outcome(each.judge(key, each.pastLimit(), stoodStill)))
        .isEqualTo(TIMELESS.contains(key) ? fails : "inconclusive");
    assertThat(outcome(each.judge(key, each.pastLimit(), brokeOff)))
        .isEqualTo(
            Set.of("duplicated", "unexpected", "wrong").contains(key) ? fails : "inconclusive");
  }

  @Test
  void oneThatNoFaultMeasuresIsNotSaidToHaveHeld() {
    Summary summary = expecting("resumes-within=5s", "max-held=7").done(0).settle();

    assertThat(summary.reason())
        .contains("nothing measured max-held or resumes-within, and every other expectation held.");
    assertThat(summary.checks())
        .filteredOn(each -> each.outcome() == Outcome.NOT_JUDGED)
        .extracting(Check::key, Check::expected)
        .containsExactly(tuple("max-held", "7"), tuple("resumes-within", "5 s"));
  }

  @Test
  void oneThatWasWrittenForTheScenarioAndNotMeasuredAllowsNoPass() {
    Summary summary =
        expecting("max-held=7").event(new Event.Required(List.of("max-held"))).done(0).settle();

    assertThat(outcome(summary)).isEqualTo("inconclusive");
    assertThat(summary.reason()).startsWith("\"max-held\" is expected, but was not judged.");
  }

  @Test
  void aBudgetOfDuplicatesIsJudgedUnderAtLeastOnce() {
    History history = new History(false, "duplicated=1").done(0).effect(0).done(1).effect(1);

    assertThat(outcome(history.settle())).isEqualTo("fail [duplicated]");
  }

  @Test
  void aPassSaysHowLongItWatchedAndWhatWasNeverConfirmed() {
    History history = expecting().done(0).sent(1, MessageKind.OK, Answer.NACKED).millis(2_500);

    assertThat(history.settle().reason())
        .endsWith(
            "The broker did not confirm 1 more. Harrier watched for 2.5 s after the last ack.");
  }

  @Test
  void oneWithoutALimitIsShownAndNotJudged() {
    Summary summary =
        expecting("lost=any").confirmed(0).event(new Event.Measured("capacity", 9)).settle();

    assertThat(outcome(summary)).isEqualTo("pass");
    assertThat(summary.checks())
        .filteredOn(each -> each.outcome() == Outcome.NOT_JUDGED)
        .extracting(Check::key, Check::measured)
        .containsExactly(tuple("lost", "1"), tuple("capacity", "9/s"));
  }
}
