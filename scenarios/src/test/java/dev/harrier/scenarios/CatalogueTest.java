package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.run.Plan;
import dev.harrier.harness.scenario.Catalogue;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  @Test
  void everyScenarioIsValidUnderItsOwnNameAndCatchesAFlaw() {
    List<Plan> plans = Plan.of(Catalogue.scenarioNames(), "reference", List.of(), Path.of(""));

    assertThat(plans.stream().map(plan -> plan.scenario().name()))
        .containsExactlyElementsOf(Catalogue.scenarioNames())
        .hasSameElementsAs(FlawsIT.FLAWS.stream().map(FlawsIT.Flaw::scenario).toList());
    assertThat(plans).allMatch(plan -> plan.scenario().missingFrom(plan.subject()).isEmpty());
  }

  @Test
  void aSubjectsBudgetGoesOverTheScenariosAndTheUsersOverBoth() {
    assertThat(redeliveries("abrupt-exit")).isNull();
    assertThat(redeliveries("reference")).isZero();
    assertThat(redeliveries("reference", "expect.redelivered=7")).isEqualTo(7);
  }

  private static Long redeliveries(String subject, String... settings) {
    Plan plan = Plan.of(List.of("rolling-restart"), subject, List.of(settings), Path.of("")).get(0);
    return plan.scenario().expect().limits().get("redelivered");
  }
}
