package dev.harrier.harness.check;

import static dev.harrier.harness.check.History.expecting;
import static dev.harrier.harness.check.History.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Answer;
import dev.harrier.harness.ledger.Event;
import dev.harrier.harness.ledger.Kind;
import dev.harrier.harness.ledger.Place;
import dev.harrier.reports.summary.Check;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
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
        expecting().done(0).confirmed(1).sent(2, Kind.OK).sent(3, Kind.OK, Answer.NACKED).settle();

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
    assertThat(outcome(expecting().done(0).sent(1, Kind.OK, Answer.NACKED).effect(1).settle()))
        .isEqualTo("pass");
    assertThat(outcome(expecting().done(0).sent(1, Kind.OK, Answer.RETURNED).effect(1).settle()))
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
                expecting().sent(0, Kind.POISON, Answer.CONFIRMED).found(0, Place.PARKED).settle()))
        .isEqualTo("pass");
    assertThat(
            outcome(
                expecting().sent(0, Kind.FLAKY, Answer.CONFIRMED).found(0, Place.PARKED).settle()))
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

  /** Plants faults of every kind, and counts them again in the most obvious way. */
  @Property(tries = 300, seed = "3")
  void agreesWithANaiveModel(@ForAll long seed) {
    Random random = new Random(seed);
    int rarity = 2 + random.nextInt(200);
    History history = expecting();
    Map<String, Long> naive = new TreeMap<>();
    for (int i = 0; i < 40; i++) {
      plant(history, i * 5_000, () -> random.nextInt(rarity) == 0)
          .forEach(key -> naive.merge(key, 1L, Long::sum));
    }
    Summary summary = history.done(1).settle();

    Map<String, Long> judged = new TreeMap<>();
    summary.checks().stream()
        .filter(check -> check.outcome() == Check.Outcome.BROKEN)
        .forEach(check -> judged.put(check.key(), Long.parseLong(check.measured())));
    Messages m = summary.messages();
    assertThat(judged).isEqualTo(naive);
    assertThat(summary.verdict()).isEqualTo(naive.isEmpty() ? Verdict.PASS : Verdict.FAIL);
    assertThat(m.applied() + m.parked() + m.expired() + m.remaining() + m.lost())
        .isEqualTo(m.confirmed());
  }

  private static List<String> plant(History history, int id, BooleanSupplier odd) {
    boolean poison = odd.getAsBoolean();
    List<String> attempts = new ArrayList<>();
    for (int n = odd.getAsBoolean() ? 0 : odd.getAsBoolean() ? 2 : 1; n > 0; n--) {
      String answer =
          odd.getAsBoolean()
              ? "RETURNED"
              : odd.getAsBoolean() ? "NACKED" : odd.getAsBoolean() ? "" : "CONFIRMED";
      attempts.add(answer);
      history.sent(id, poison ? Kind.POISON : Kind.OK);
      if (!answer.isEmpty()) {
        history.out.answered(id, Answer.valueOf(answer));
      }
    }
    int effects = odd.getAsBoolean() ? 0 : odd.getAsBoolean() ? 256 : 1;
    IntStream.range(0, effects).forEach(n -> history.effect(id));
    List<Place> places = Stream.of(Place.values()).filter(place -> odd.getAsBoolean()).toList();
    places.forEach(place -> history.found(id, place));

    List<String> offences = new ArrayList<>();
    if (effects > 1) {
      offences.add("duplicated");
    }
    if (effects > 0 && (poison || attempts.stream().allMatch("RETURNED"::equals))) {
      offences.add("unexpected");
    }
    if (places.contains(Place.WAITING) && (effects > 0 || places.size() > 1)) {
      offences.add("leftover");
    }
    if (attempts.contains("CONFIRMED") && effects == 0) {
      if (places.isEmpty()) {
        offences.add("lost");
      } else if (places.equals(List.of(Place.WAITING))) {
        offences.add("remaining");
      } else if (!poison) {
        offences.add(places.contains(Place.PARKED) ? "parked" : "expired");
      }
    }
    return offences;
  }
}
