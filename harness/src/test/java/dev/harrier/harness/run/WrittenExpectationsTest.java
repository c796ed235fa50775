package dev.harrier.harness.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WrittenExpectationsTest {
  @TempDir Path home;

  private Plan plan(String scenarioLines, String subjectLines, String... settings)
      throws IOException {
    Files.writeString(home.resolve("own.yaml"), "name: own\n" + scenarioLines);
    Files.writeString(
        home.resolve("subject.yaml"),
        "command: [sh, ${amqp.url}, ${effects.file}]\neffects: {source: file}\n" + subjectLines);
    return Plan.of(List.of("own.yaml"), "subject.yaml", List.of(settings), home).get(0);
  }

  @Test
  void whatWasWrittenForTheScenarioIsRequiredAndAGeneralBudgetIsNot() throws IOException {
    Plan plan =
        plan(
            "expect: {Max_Held: 3}",
            "expect: {drains-within: 5s, scenarios: {own: {listed-within: 5s}}}",
            "expect.p99=1s");

    assertThat(plan.required()).containsExactly("listed-within", "max-held", "p99");
  }

  @Test
  void aBudgetForOneScenarioIsRequiredEvenIfItsKeyHasAGeneralBudgetToo() throws IOException {
    Plan plan =
        plan("", "expect: {drains-within: 9s, max-held: 3, scenarios: {own: {drains-within: 5s}}}");

    assertThat(plan.required()).containsExactly("drains-within");
  }

  @Test
  void noDuplicatesAndAtLeastOnceAreRefusedTogetherWhereverTheyStand() throws IOException {
    String promise = "promise: at-least-once\n";

    assertThat(plan("", promise).scenario().expect().limits(Set.of()))
        .doesNotContainKey("duplicated");
    assertThatThrownBy(() -> plan("expect: {duplicated: 0}", promise))
        .hasMessageContaining("contradicts");
    assertThatThrownBy(() -> plan("", promise + "expect: {duplicated: 0}"))
        .hasMessageContaining("contradicts");
    assertThatThrownBy(() -> plan("", promise, "expect.duplicated=0"))
        .hasMessageContaining("contradicts");
  }
}
