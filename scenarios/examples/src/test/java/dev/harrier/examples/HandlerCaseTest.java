package dev.harrier.examples;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.reports.summary.Steps;
import dev.harrier.reports.summary.Steps.Fault;
import dev.harrier.reports.summary.Steps.Gap;
import dev.harrier.reports.summary.Steps.Outcome;
import dev.harrier.reports.summary.Steps.Step;
import dev.harrier.reports.summary.Steps.Trial;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Most rows run only on request, so this keeps their checks able to fail. */
class HandlerCaseTest {
  private static final String PATTERN = "mark-before-effect";

  @Test
  void aRowAcceptsOnlyItsOwnFlaw() throws IOException {
    HandlerCase row = Objects.requireNonNull(HandlerCase.all().get("mark-then-act"));
    row.assertAgreesWith(steps(Outcome.LOST, Outcome.SAFE, 1, PATTERN, 2), false);

    for (Steps wrong :
        List.of(
            steps(Outcome.SAFE, Outcome.SAFE, 1, PATTERN, 2),
            steps(Outcome.LOST, Outcome.LOST, 1, PATTERN, 2),
            steps(Outcome.LOST, Outcome.SAFE, 2, PATTERN, 2),
            steps(Outcome.LOST, Outcome.SAFE, 1, "swallowed-error", 2),
            steps(Outcome.LOST, Outcome.SAFE, 1, PATTERN, 1))) {
      assertThatThrownBy(() -> row.assertAgreesWith(wrong, false), "%s", wrong)
          .isInstanceOf(AssertionError.class);
    }
  }

  private static Steps steps(Outcome mark, Outcome insert, int gap, String pattern, int hit) {
    return new Steps(
        2,
        2,
        hit,
        List.of(step(1, "SET seen:ID NX", mark), step(2, "INSERT INTO orders", insert)),
        List.of(new Gap(gap, false, pattern, "", "")),
        List.of());
  }

  private static Step step(int number, String label, Outcome outcome) {
    List<Trial> trials = List.of(new Trial(false, outcome, "", null));
    Steps.Case crash = new Steps.Case(Fault.CRASH_AFTER, outcome, trials, null);
    return new Step(number, null, Steps.Path.HEALTHY, "store", label, true, List.of(crash));
  }
}
