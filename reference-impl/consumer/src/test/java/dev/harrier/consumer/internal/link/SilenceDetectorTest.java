package dev.harrier.consumer.internal.link;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SilenceDetectorTest {
  private final SilenceDetector silence = new SilenceDetector(Duration.ofSeconds(3));

  @Test
  void itProbesAfterOneSecondAndGivesUpAfterThree() {
    List<SilenceDetector.Verdict> verdicts =
        IntStream.rangeClosed(0, 30).mapToObj(tick -> at(tick * 100, 7)).toList();

    assertThat(verdicts.indexOf(SilenceDetector.Verdict.PROBE)).isEqualTo(10);
    assertThat(verdicts.indexOf(SilenceDetector.Verdict.DEAD)).isEqualTo(30);
    assertThat(at(3100, 8)).isEqualTo(SilenceDetector.Verdict.ALIVE);
  }

  @Test
  void aPauseOfThisProcessIsNotBlamedOnTheLink() {
    at(0, 7);
    assertThat(at(60_000, 7)).isEqualTo(SilenceDetector.Verdict.ALIVE);
  }

  private SilenceDetector.Verdict at(long millis, long reads) {
    return silence.observe(reads, MILLISECONDS.toNanos(millis));
  }
}
