package dev.harrier.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.ledger.Event;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Literal histories, looked at ten times a second. */
class QuiescenceTest {
  private static final QueueTotals EMPTY = QueueTotals.NONE;
  private static final QueueTotals WORK = new QueueTotals(5, 0, 0, "work held 5.");
  private static final QueueTotals DELAYED = new QueueTotals(0, 5, 0, "retry held 5.");

  private Duration watch = Duration.ZERO;
  private LongFunction<Duration> waitForMissing = millis -> Duration.ZERO;
  private long millis;

  private static Quiescence.Sample sample(QueueTotals queues, long effects) {
    return new Quiescence.Sample(queues, false, 0, effects);
  }

  /** The last event, and the millisecond at which it came. */
  private String end(LongFunction<Quiescence.Sample> history) {
    var limits = new Quiescence.Limits(Duration.ofSeconds(30), Duration.ZERO, Duration.ZERO, watch);
    var quiescence = new Quiescence(limits, 0, parked -> waitForMissing.apply(millis));
    for (millis = 0; millis < 3_600_000; millis += 100) {
      List<Event> events = quiescence.next(millis * 1000, history.apply(millis));
      if (!events.isEmpty()) {
        return events.get(events.size() - 1).getClass().getSimpleName() + " at " + millis;
      }
    }
    return "never";
  }

  @Test
  void settlesOneSecondAfterTheLastMessageAndTheLastEffect() {
    assertThat(end(at -> sample(at <= 2_000 ? WORK : EMPTY, 0))).isEqualTo("Settled at 3000");
    assertThat(end(at -> sample(EMPTY, Math.min(at, 2_500)))).isEqualTo("Settled at 3500");
  }

  @Test
  void waitsOutAMissingEffect() {
    waitForMissing = at -> Duration.ofSeconds(35);

    assertThat(end(at -> sample(EMPTY, 0))).isEqualTo("Settled at 36000");
  }

  @Test
  void afterLateEffectsItWatchesForTheNextRound() {
    waitForMissing = at -> Duration.ofSeconds(at < 10_000 ? 35 : 0);

    assertThat(end(at -> sample(EMPTY, at < 10_000 ? 0 : 1))).isEqualTo("Settled at 31000");
  }

  @Test
  void theWatchCountsFromEmptyQueues() {
    watch = Duration.ofSeconds(65);

    assertThat(end(at -> sample(at <= 2_000 ? WORK : EMPTY, 0))).isEqualTo("Settled at 67000");
  }

  @Test
  void workStallsAfterItsBudgetAndADelayTwoMinutesLater() {
    assertThat(end(at -> sample(WORK, 0))).isEqualTo("Stalled at 30000");
    assertThat(end(at -> sample(DELAYED, 0))).isEqualTo("Stalled at 150000");
    assertThat(end(at -> new Quiescence.Sample(WORK, false, Math.min(at, 9_000), 0)))
        .isEqualTo("Stalled at 39000");
  }

  @Test
  void aDeadConnectionAtTheBrokerKeepsTheRunOpen() {
    assertThat(end(at -> new Quiescence.Sample(EMPTY, at <= 40_000, 0, 0)))
        .isEqualTo("Settled at 41000");
  }

  @Test
  void effectsWithoutEndAreADoubt() {
    assertThat(end(at -> sample(EMPTY, at))).isEqualTo("Doubt at 630000");
  }

  @Property(tries = 200, seed = "15")
  void neverSettlesWithinTheWaitAfterAnyActivity(@ForAll long seed) {
    Random random = new Random(seed);
    Duration wait = Duration.ofSeconds(random.nextInt(10));
    waitForMissing = at -> wait;
    long[] lastActive = {0};
    long[] effects = {0};

    String end =
        end(
            at -> {
              boolean active = at > 0 && at < 20_000 && random.nextInt(12) == 0;
              boolean effect = active && random.nextBoolean();
              lastActive[0] = active ? at : lastActive[0];
              effects[0] += effect ? 1 : 0;
              return sample(active && !effect ? WORK : EMPTY, effects[0]);
            });

    assertThat(end).startsWith("Settled");
    assertThat(millis - lastActive[0]).isGreaterThanOrEqualTo(1_000 + wait.toMillis());
  }
}
