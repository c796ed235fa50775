package dev.harrier.reports.compare;

import static dev.harrier.reports.compare.Sides.compare;
import static dev.harrier.reports.compare.Sides.figure;
import static dev.harrier.reports.compare.Sides.thrice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.harrier.reports.Sample;
import dev.harrier.reports.compare.Figure.Status;
import dev.harrier.reports.summary.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static final List<Sample> USUAL = medians(3.4, 3.5, 3.6);

  private static List<Sample> medians(double... p50) {
    return Arrays.stream(p50).mapToObj(each -> Sample.run().millis(each, 9, 20)).toList();
  }

  private static Status median(List<Sample> baseline, List<Sample> candidate) {
    return figure(compare(baseline, candidate), Metric.P50).status();
  }

  @ParameterizedTest
  @CsvSource({
    "PASS, PASS, PASS",
    "PASS, FAIL, REGRESSION",
    "PASS, INCONCLUSIVE, INCONCLUSIVE",
    "PASS, NOT_APPLICABLE, REGRESSION",
    "FAIL, PASS, INCONCLUSIVE",
    "FAIL, FAIL, REGRESSION",
    "FAIL, INCONCLUSIVE, INCONCLUSIVE",
    "FAIL, NOT_APPLICABLE, REGRESSION",
    "INCONCLUSIVE, PASS, INCONCLUSIVE",
    "INCONCLUSIVE, FAIL, REGRESSION",
    "INCONCLUSIVE, INCONCLUSIVE, INCONCLUSIVE",
    "NOT_APPLICABLE, PASS, PASS",
    "NOT_APPLICABLE, FAIL, REGRESSION",
    "NOT_APPLICABLE, NOT_APPLICABLE, INCONCLUSIVE"
  })
  void verdictsComeFirst(Verdict baseline, Verdict candidate, Gate gate) {
    assertThat(
            compare(thrice(run -> run.verdict(baseline)), thrice(run -> run.verdict(candidate)))
                .gate())
        .isEqualTo(gate);
  }

  @ParameterizedTest
  @CsvSource({"FAIL, REGRESSION", "INCONCLUSIVE, INCONCLUSIVE"})
  void oneBadRepeatDecides(Verdict verdict, Gate gate) {
    assertThat(
            compare(USUAL, List.of(Sample.run(), Sample.run().verdict(verdict), Sample.run()))
                .gate())
        .isEqualTo(gate);
  }

  @Test
  void aBaselineWhoseRepeatsWereInconclusiveDoesNotLetASlowdownPass() {
    List<Sample> baseline = List.of(Sample.run(), Sample.run().verdict(Verdict.INCONCLUSIVE));

    assertThat(compare(baseline, medians(9, 9, 9)).gate()).isEqualTo(Gate.INCONCLUSIVE);
  }

  @Test
  void aMissingScenarioFailsAndANewOneDoesNot() {
    List<Sample> two = List.of(Sample.run(), Sample.run().named("other"));

    Comparison missing = compare(two, List.of(Sample.run()));

    assertThat(missing.gate()).isEqualTo(Gate.REGRESSION);
    assertThat(missing.scenarios().get(0).scenario()).isEqualTo("other");
    assertThat(compare(List.of(Sample.run()), two).gate()).isEqualTo(Gate.PASS);
  }

  @Test
  void tellsChangeFromNoise() {
    assertThat(median(USUAL, medians(5.6, 5.7, 5.9))).isEqualTo(Status.WORSE);
    assertThat(median(medians(5.6, 5.7, 5.9), USUAL)).isEqualTo(Status.BETTER);
    assertThat(median(USUAL, medians(3.5, 3.6, 3.7))).isEqualTo(Status.NO_WORSE);
    assertThat(median(medians(2, 3.5, 6), medians(3, 5.7, 9))).isEqualTo(Status.TOO_NOISY_TO_TELL);
  }

  @Test
  void aVeryBadRunDoesNotHideARegression() {
    assertThat(median(USUAL, medians(5.6, 5.7, 400))).isEqualTo(Status.WORSE);
  }

  @Test
  void oneBadRunIsNoRegression() {
    assertThat(median(USUAL, medians(3.5, 3.6, 400))).isEqualTo(Status.TOO_NOISY_TO_TELL);
  }

  @Test
  void theIntervalIsStudents() {
    // Means 0.5 and 2.5, standard error sqrt(0.5); tables give t = 4.3027 for two degrees.
    Interval interval = Interval.of(new double[] {0, 1}, new double[] {2, 3}, 0.025);

    assertThat(Math.log1p(interval.low())).isCloseTo(2 - 3.0424, within(0.001));
    assertThat(Math.log1p(interval.high())).isCloseTo(2 + 3.0424, within(0.001));
  }

  @Test
  void aChangeMustPassBothThresholds() {
    List<Sample> slightly = medians(4.1, 4.2, 4.3);
    Thresholds tight = Thresholds.defaults().with("p50=0.5ms");

    assertThat(compare(USUAL, slightly).gate()).isEqualTo(Gate.PASS);
    assertThat(compare(USUAL, slightly, tight).gate()).isEqualTo(Gate.REGRESSION);
    assertThat(compare(USUAL, slightly, tight.with("30%")).gate()).isEqualTo(Gate.PASS);
  }

  @Test
  void withoutRepeatsLatencyIsAdvisory() {
    Comparison comparison = compare(medians(3.5), medians(350));

    assertThat(figure(comparison, Metric.P50).status()).isEqualTo(Status.ADVISORY);
    assertThat(comparison.gate()).isEqualTo(Gate.PASS);
    assertThat(comparison.caveats()).singleElement().asString().contains("--repeat 3");
    assertThat(comparison.reason()).startsWith("Only correctness was judged");
  }

  @ParameterizedTest
  @CsvSource({"7000, 400, PASS", "11000, 500, REGRESSION", "3000, 200, REGRESSION"})
  void withoutRepeatsOnlyAGrossChangeInRecoveryOrThroughputFails(
      long resumed, double rate, Gate gate) {
    assertThat(
            compare(
                    List.of(Sample.run().fault(0, 3000L)),
                    List.of(Sample.run().fault(0, resumed).throughput(rate)))
                .gate())
        .isEqualTo(gate);
  }

  @Test
  void noisyRepeatsDoNotExcuseWhatASingleRunWouldFail() {
    List<Sample> baseline = List.of(Sample.run().fault(0, 100L), Sample.run().fault(0, 3000L));
    List<Sample> candidate =
        List.of(Sample.run().fault(0, 11_000L), Sample.run().fault(0, 60_000L));

    assertThat(compare(baseline, candidate).gate()).isEqualTo(Gate.REGRESSION);
  }

  @Test
  void lowerThroughputIsWorse() {
    assertThat(compare(USUAL, thrice(run -> run.throughput(400))).gate())
        .isEqualTo(Gate.REGRESSION);
    assertThat(
            figure(compare(USUAL, thrice(run -> run.throughput(600))), Metric.THROUGHPUT).status())
        .isEqualTo(Status.BETTER);
  }

  @Test
  void slowerRecoveryIsWorseEvenFromZeroOrToNever() {
    List<Sample> instant = thrice(run -> run.fault(0, 0L));

    assertThat(compare(instant, thrice(run -> run.fault(0, 0L))).gate()).isEqualTo(Gate.PASS);
    assertThat(compare(instant, thrice(run -> run.fault(0, 0L).fault(5000, 900L))).gate())
        .isEqualTo(Gate.REGRESSION);
    assertThat(compare(instant, thrice(run -> run.fault(0, null))).gate())
        .isEqualTo(Gate.REGRESSION);
  }

  @Test
  void otherConditionsAreNamedAndTheirFiguresAreNotJudged() {
    Map<String, UnaryOperator<Sample>> changes =
        Map.of(
            "rate",
            run -> run.load("rate", "900/s"),
            "RabbitMQ",
            run -> run.rabbitmq("4.0.5"),
            "cores",
            run -> run.cores(8));
    changes.forEach(
        (name, change) -> {
          Comparison comparison =
              compare(USUAL, thrice(run -> change.apply(run).millis(50, 90, 200)));

          assertThat(comparison.gate()).isEqualTo(Gate.INCONCLUSIVE);
          assertThat(comparison.caveats()).singleElement().asString().contains("differ in " + name);
          assertThat(compare(USUAL, thrice(run -> change.apply(run).verdict(Verdict.FAIL))).gate())
              .isEqualTo(Gate.REGRESSION);
        });
  }

  @Test
  void handlerTimeAndALooserExpectationAreNamedAndStillJudged() {
    Comparison comparison =
        compare(
            USUAL,
            thrice(run -> run.load("work", "4ms").deadline("at most 9 s").millis(5.7, 9, 20)));

    assertThat(comparison.gate()).isEqualTo(Gate.REGRESSION);
    assertThat(comparison.scenarios().get(0).differences())
        .map(Difference::describe)
        .containsExactly(
            "work went from 2ms to 4ms",
            "expectation resumes-within went from at most 5 s to at most 9 s");
  }

  @Test
  void latencyThatTheCandidateLacksIsNotJudged() {
    assertThat(median(USUAL, thrice(run -> run.latency(null)))).isEqualTo(Status.NOT_JUDGED);
  }

  @Test
  void repeatsThatJudgeNoLatencyAreInconclusive() {
    Comparison noisy = compare(noisy("drop", 1), noisy("drop", 1.8));

    assertThat(noisy.gate()).isEqualTo(Gate.INCONCLUSIVE);
    assertThat(noisy.reason()).startsWith("No latency figure could be judged");
    assertThat(noisy.scenarios().get(0).gate()).isEqualTo(Gate.INCONCLUSIVE);
    assertThat(figure(noisy, Metric.THROUGHPUT).status()).isEqualTo(Status.NO_WORSE);
    assertThat(compare(USUAL, thrice(run -> run.latency(null))).gate())
        .isEqualTo(Gate.INCONCLUSIVE);
  }

  @Test
  void aPassNamesTheScenariosWhoseLatencyWasNotJudged() {
    List<Sample> side = Stream.concat(USUAL.stream(), noisy("jumpy", 1).stream()).toList();

    Comparison comparison = compare(side, side);

    assertThat(comparison.gate()).isEqualTo(Gate.PASS);
    assertThat(comparison.reason())
        .isEqualTo("No regression was found in 2 scenarios. No latency could be judged in jumpy.");
  }

  @Test
  void aFixIsAPassOnCorrectnessAloneWithoutRepeats() {
    Comparison comparison = compare(List.of(Sample.run().verdict(Verdict.FAIL)), USUAL);

    assertThat(comparison.gate()).isEqualTo(Gate.PASS);
    assertThat(comparison.reason()).startsWith("Only correctness was judged");
  }

  private static List<Sample> noisy(String scenario, double factor) {
    return Stream.of(2.0, 3.5, 6.0)
        .map(p50 -> p50 * factor)
        .map(p50 -> Sample.run().named(scenario).millis(p50, 4 * p50, 10 * p50))
        .toList();
  }
}
