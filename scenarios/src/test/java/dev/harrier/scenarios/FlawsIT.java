package dev.harrier.scenarios;

import static dev.harrier.harness.junit.RunAssert.assertThat;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.run.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** A scenario that nothing fails proves nothing: each must catch its subjects, for its reasons. */
@Tag("flaws")
class FlawsIT extends Runs {
  FlawsIT() {
    super("harrier-flaws");
  }

  @TestFactory
  Stream<DynamicTest> catches() {
    return Plan.of(Harrier.scenariosTagged("core"), "reference", List.of(), Path.of("")).stream()
        .sorted(Plan.FEWEST_STACKS)
        .flatMap(this::catches);
  }

  private Stream<DynamicTest> catches(Plan plan) {
    return plan.scenario().catches().entrySet().stream()
        .map(
            flaw ->
                DynamicTest.dynamicTest(
                    plan.scenario().name() + " catches " + flaw.getKey(),
                    () ->
                        assertThat(harrier.run(plan.scenarioArgument(), flaw.getKey()))
                            .brokeExactly(flaw.getValue().toArray(String[]::new))));
  }
}
