package dev.harrier.consumer.internal.work;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.consumer.internal.inbox.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The handling time that the prefetch is chosen by, and when that choice is reviewed. */
class PaceTest extends InMemory {
  private final WorkStats progress = new WorkStats();

  @Test
  void theFewMessagesThatCommitAloneDoNotHideThePaceOfTheManyThatShare() {
    for (int round = 0; round < 20; round++) {
      progress.handled(MICROSECONDS.toNanos(1500), 1);
      progress.handled(MICROSECONDS.toNanos(100), 59);
    }

    // The true mean is 123 µs a message. Counting each commit once would give about 800.
    assertThat(progress.meanHandling())
        .isBetween(Duration.ofNanos(110_000), Duration.ofNanos(135_000));
  }

  @Test
  void earlierBatchesDoNotDelayNoticingThatTheHandlerHasTurnedSlow() {
    WorkStats neverBatched = new WorkStats();
    for (int round = 0; round < 20; round++) {
      progress.handled(MICROSECONDS.toNanos(100), 60);
      neverBatched.handled(MICROSECONDS.toNanos(100), 1);
    }

    for (int call = 0; call < 2; call++) {
      progress.handled(Duration.ofSeconds(16).toNanos(), 1);
      neverBatched.handled(Duration.ofSeconds(16).toNanos(), 1);
    }

    assertThat(progress.sustainedHandling())
        .isEqualTo(neverBatched.sustainedHandling())
        .isGreaterThan(Duration.ofMillis(1900));
  }

  @Test
  void thePaceIsReviewedOnceItIsKnownAndEachTimeThatTheAppliedCountDoubles() {
    List<Long> reviewedAt = new ArrayList<>();
    OutcomeRecorder recorder =
        new OutcomeRecorder(
            progress,
            retries(ONCE_MORE),
            () -> false,
            () -> {
              assertThat(progress.knowsPace()).isTrue();
              reviewedAt.add(progress.applied.sum());
            });
    Delivery delivery = deliver("a").get(0);

    for (int i = 0; i < 1000; i++) {
      recorder.done(delivery, Outcome.Plain.APPLIED);
      recorder.done(delivery, Outcome.Plain.DUPLICATE);
    }

    assertThat(reviewedAt).containsExactly(100L, 200L, 400L, 800L);
  }
}
