package dev.harrier.consumer.internal.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class PollScheduleTest {
  private static final Duration IDLE = Duration.ofSeconds(1);

  private final AtomicLong nanos = new AtomicLong();
  private final PollSchedule schedule = new PollSchedule(IDLE, nanos::get);

  @Test
  void itIsEagerUntilEveryMessageIsSeen() {
    assertThat(schedule.expect("slow")).isTrue();
    assertThat(schedule.expect("quick")).isFalse();

    schedule.seen("quick");
    assertThat(schedule.pause()).isEqualTo(PollSchedule.EAGER);
    schedule.seen("slow");
    assertThat(schedule.pause()).isEqualTo(IDLE);
  }

  @Test
  void itGivesUpOnAMessageThatNeverCommits() {
    schedule.expect("rolled back");

    nanos.set(PollSchedule.EXPECTED_FOR.toNanos() + 1);

    assertThat(schedule.pause()).isEqualTo(IDLE);
    assertThat(schedule.expect("next")).isTrue();
  }
}
