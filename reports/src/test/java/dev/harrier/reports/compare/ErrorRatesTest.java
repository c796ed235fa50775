package dev.harrier.reports.compare;

import static dev.harrier.reports.compare.Sides.compare;
import static dev.harrier.reports.compare.Sides.thrice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.Sample;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the gate's error rates on simulated runs, three a side. */
class ErrorRatesTest {
  private final Random random = new Random(1);

  /**
   * A noisy machine: the median varies by 7%, the tails by far more, and one run in 20 is
   * disturbed.
   */
  private Sample noisy(Sample run, double p50) {
    double disturbance = random.nextInt(20) == 0 ? random.nextExponential() : 0;
    return run.millis(
            p50 * Math.exp(0.07 * random.nextGaussian() + 0.2 * disturbance),
            4 * p50 * Math.exp(0.5 * random.nextGaussian() + 2 * disturbance),
            10 * p50 * Math.exp(0.7 * random.nextGaussian() + 2 * disturbance))
        .throughput(500 * Math.exp(0.01 * random.nextGaussian()));
  }

  private List<Sample> suite(int scenarios, double p50) {
    return IntStream.range(0, scenarios)
        .boxed()
        .flatMap(i -> thrice(run -> noisy(run.named("s" + i), p50)).stream())
        .toList();
  }

  private double alarms(int trials, int scenarios, double p50, Thresholds thresholds) {
    return IntStream.range(0, trials)
            .filter(
                i ->
                    compare(suite(scenarios, 3.5), suite(scenarios, p50), thresholds).gate()
                        == Gate.REGRESSION)
            .count()
        / (double) trials;
  }

  @Test
  void aBuildRarelyDiffersFromItself() {
    assertThat(alarms(1000, 1, 3.5, Thresholds.defaults())).isLessThan(0.025);
  }

  @Test
  void aSlowerHandlerIsCaught() {
    assertThat(alarms(1000, 1, 5.7, Thresholds.defaults())).isGreaterThan(0.95);
  }

  @Test
  void moreFiguresBringNoMoreFalseAlarmsEvenWithNoThresholds() {
    assertThat(alarms(1000, 5, 3.5, Thresholds.defaults().with("0%,0ms"))).isLessThan(0.05);
  }
}
