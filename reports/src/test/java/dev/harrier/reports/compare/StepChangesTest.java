package dev.harrier.reports.compare;

import static dev.harrier.reports.compare.Sides.compare;
import static dev.harrier.reports.compare.Sides.thrice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.Sample;
import dev.harrier.reports.SampleHandler;
import dev.harrier.reports.html.Links;
import dev.harrier.reports.html.Pages;
import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.SummaryJson;
import dev.harrier.reports.summary.Verdict;
import dev.harrier.reports.text.ComparisonText;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StepChangesTest {
  private static final Steps SAFE =
      new SampleHandler("").step("postgres", "INSERT INTO orders").ack().build();
  private static final Steps UNSAFE = SampleHandler.markThenAct("").build();

  @Test
  void theFiguresOfEveryStepNeitherFailTheGateNorLeaveItUndecided() {
    Comparison comparison =
        compare(
            thrice(run -> run.steps(SAFE).fault(0, 100L)),
            thrice(run -> run.steps(SAFE).fault(0, 60_000L).millis(900, 900, 900).throughput(1)));

    assertThat(comparison.gate()).isEqualTo(Gate.PASS);
    assertThat(comparison.reason())
        .isEqualTo("Only correctness was judged, and it holds in 1 scenario.");
    assertThat(comparison.caveats()).isEmpty();
    assertThat(comparison.scenarios().get(0).figures()).isEmpty();
    assertThat(changes(comparison)).isEmpty();
  }

  @Test
  void norDoTheyStandInForTheLatencyOfAnotherScenario() {
    List<Sample> side =
        Stream.concat(
                thrice(run -> run.steps(SAFE)).stream(), thrice(run -> run.latency(null)).stream())
            .toList();

    assertThat(compare(side, side).scenarios())
        .map(each -> each.scenario() + " " + each.gate().text())
        .containsExactly("drop inconclusive", "every-step pass");
  }

  @Test
  void aBaselineThatTracedNothingDoesNotHoldBackAPass() {
    Comparison comparison =
        compare(
            thrice(run -> run.named("every-step").verdict(Verdict.INCONCLUSIVE)),
            thrice(run -> run.steps(SAFE)));

    assertThat(comparison.gate()).isEqualTo(Gate.PASS);
    assertThat(comparison.caveats()).isEmpty();
    assertThat(changes(comparison)).isEmpty();
  }

  @Test
  void whatBecameUnsafeInAnyRunIsShownThoughTheStepsWereRenumbered() {
    Comparison comparison =
        compare(runs(SAFE), List.of(Sample.run().steps(SAFE), Sample.run().steps(UNSAFE)));

    assertThat(comparison.gate()).isEqualTo(Gate.REGRESSION);
    assertThat(changes(comparison))
        .containsExactly(
            "New gap. Unsafe after step 1 (redis: SET seen:ID NX): " + SampleHandler.LOSES + ".",
            "Crash before at step 2 (postgres: INSERT INTO orders) went from safe to lost.",
            "Crash after at step 1 (redis: SET seen:ID NX) went from not tried to lost.",
            "Added: step 1 (redis: SET seen:ID NX).");
    assertThat(
            List.of(
                ComparisonText.plain(comparison),
                ComparisonText.markdown(comparison),
                SummaryJson.format(comparison),
                Pages.comparison(comparison, false, new Links(Path.of(".")))))
        .allSatisfy(text -> assertThat(text).contains(changes(comparison)));
  }

  @Test
  void aMendedGapAndAStepThatWentAreShownOnAPass() {
    Comparison comparison = compare(runs(UNSAFE), runs(SAFE));

    assertThat(comparison.gate()).isEqualTo(Gate.PASS);
    assertThat(changes(comparison))
        .containsExactly(
            "No longer unsafe: the baseline's gap after step 1 (redis: SET seen:ID NX).",
            "Gone: the baseline's step 1 (redis: SET seen:ID NX).");
  }

  @Test
  void anInconclusiveCandidateMendsNothing() {
    List<Sample> candidate = List.of(Sample.run().steps(SAFE).verdict(Verdict.INCONCLUSIVE));

    assertThat(changes(compare(runs(UNSAFE), candidate)))
        .containsExactly("Gone: the baseline's step 1 (redis: SET seen:ID NX).");
  }

  @Test
  void aGapThatBothSidesHaveIsNoChangeAndStillFails() {
    Comparison comparison = compare(runs(UNSAFE), runs(UNSAFE));

    assertThat(comparison.gate()).isEqualTo(Gate.REGRESSION);
    assertThat(changes(comparison)).isEmpty();
  }

  @Test
  void aSecondStepWithTheSameLabelIsAdded() {
    Steps once = new SampleHandler("").step("postgres", "COMMIT").build();
    Steps twice =
        new SampleHandler("").step("postgres", "COMMIT").step("postgres", "COMMIT").build();

    assertThat(changes(compare(runs(once), runs(twice))))
        .containsExactly("Added: step 2 (postgres: COMMIT).");
  }

  private static List<Sample> runs(Steps steps) {
    return List.of(Sample.run().steps(steps));
  }

  private static List<String> changes(Comparison comparison) {
    return comparison.scenarios().get(0).stepChanges();
  }
}
