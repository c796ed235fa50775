package dev.harrier.consumer.internal.link;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SilenceTest {
  private final Silence silence = new Silence(Duration.ofSeconds(3));

  @Test
  void itProbesAfterOneSecondAndGivesUpAfterThree() {
    List<Silence.Verdict> verdicts =
        IntStream.rangeClosed(0, 30).mapToObj(tick -> at(tick * 100, 7)).toList();

    assertThat(verdicts.indexOf(Silence.Verdict.PROBE)).isEqualTo(10);
    assertThat(verdicts.indexOf(Silence.Verdict.DEAD)).isEqualTo(30);
    assertThat(at(3100, 8)).isEqualTo(Silence.Verdict.ALIVE);
  }

  @Test
  void aPauseOfThisProcessIsNotBlamedOnTheLink() {
    at(0, 7);
    assertThat(at(60_000, 7)).isEqualTo(Silence.Verdict.ALIVE);
  }

  private Silence.Verdict at(long millis, long reads) {
    return silence.observe(reads, MILLISECONDS.toNanos(millis));
  }
}
