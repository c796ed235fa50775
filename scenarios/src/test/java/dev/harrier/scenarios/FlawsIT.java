package dev.harrier.scenarios;

import static dev.harrier.harness.junit.RunAssert.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.run.RunResult;
import dev.harrier.harness.shard.ExpectedTime;
import dev.harrier.harness.shard.Shard;
import dev.harrier.harness.shard.Split;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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

  private record Catch(Plan plan, String subject, List<String> broken) {
    String name() {
      return plan.scenario().runName() + " catches " + subject;
    }
  }

  @TestFactory
  Stream<DynamicTest> catches() {
    List<Catch> all =
        Plan.of(Harrier.scenariosTagged("core"), "reference", List.of(), Path.of("")).stream()
            .sorted(Plan.FEWEST_STACKS)
            .flatMap(
                plan ->
                    plan.scenario().catches().entrySet().stream()
                        .map(flaw -> new Catch(plan, flaw.getKey(), flaw.getValue())))
            .toList();
    Shard shard = Harrier.shard().orElse(new Shard(1, 1));
    Map<String, Integer> places =
        Split.of(
            all.stream()
                .collect(Collectors.toMap(Catch::name, each -> ExpectedTime.of(each.plan()))),
            shard.count());
    return all.stream().filter(each -> places.get(each.name()) == shard.index()).map(this::test);
  }

  private DynamicTest test(Catch each) {
    return DynamicTest.dynamicTest(each.name(), () -> check(each));
  }

  private void check(Catch each) {
    RunResult result = harrier.run(each.plan().scenarioArgument(), each.subject());
    // Only the stack may excuse a run. If the scenario does not fit its own flaw, the test fails.
    String reason = result.summary().reason();
    assumeFalse(
        result.verdict() == Verdict.NOT_APPLICABLE && reason.endsWith("Use --stack native."),
        reason);
    assertThat(result).brokeExactly(each.broken().toArray(String[]::new));
  }
}
