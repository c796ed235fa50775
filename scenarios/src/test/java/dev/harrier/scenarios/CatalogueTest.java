package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.harness.fault.ScheduledFault;
import dev.harrier.harness.ledger.Expectation;
import dev.harrier.harness.run.Plan;
import dev.harrier.harness.scenario.Catalogue;
import dev.harrier.harness.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CatalogueTest {
  @Test
  void everyScenarioIsValidUnderItsOwnNameAndCatchesAFlaw() {
    List<Plan> plans = Plan.of(Catalogue.suiteNames(), "reference", List.of(), Path.of(""));

    assertThat(plans.stream().map(plan -> plan.scenario().name()))
        .containsExactlyElementsOf(Catalogue.suiteNames());
    for (Plan plan : plans) {
      Scenario scenario = plan.scenario();
      assertThat(scenario.catches()).as(scenario.name()).isNotEmpty();
      scenario
          .catches()
          .forEach(
              (flawed, broken) -> {
                assertThat(scenario.missingFrom(Catalogue.subject(flawed, Path.of(""))))
                    .as(flawed)
                    .isEmpty();
                assertThat(broken).isNotEmpty();
              });
    }
    assertThat(plans).allMatch(plan -> plan.scenario().missingFrom(plan.subject()).isEmpty());
  }

  @Test
  void aSubjectsBudgetGoesOverTheScenariosAndTheUsersOverBoth() {
    assertThat(redeliveries("abrupt-exit")).isNull();
    assertThat(redeliveries("reference")).isZero();
    assertThat(redeliveries("reference", "expect.redelivered=7")).isEqualTo(7);
  }

  @Test
  void aScenarioGoesToTheFirstFormOfItsSubjectThatFits() {
    List<String> names = List.of("baseline", "unroutable", "database-outage", "two-brokers");

    assertThat(Plan.of(names, "reference", List.of(), Path.of("")))
        .map(plan -> plan.subject().name())
        .containsExactly(
            "reference", "reference-forwarder", "reference-sql", "reference-two-brokers");
  }

  @Test
  void withClassicQueuesOnlyWhatNeedsAQuorumQueueDoesNotApply() {
    assertThat(
            Plan.of(
                Catalogue.suiteNames(), "reference", List.of("queue.type=classic"), Path.of("")))
        .filteredOn(plan -> plan.scenario().missingFrom(plan.subject()).isPresent())
        .map(plan -> plan.scenario().name())
        .containsExactly(
            "broker-rolling-restart",
            "consumer-timeout",
            "crash-during-expiry",
            "killer-message",
            "leader-failover",
            "partition-flapping",
            "partition-leader",
            "partition-minority");
  }

  @Test
  void theSweepRunsOnlyByNameAndOnceForEachValue() {
    assertThat(Catalogue.suiteNames()).doesNotContain("consumer-sweep");
    List<Plan> plans = Plan.of(List.of("consumer-sweep"), "reference", List.of(), Path.of(""));

    assertThat(plans)
        .map(plan -> plan.scenario().consumers())
        .containsExactly(1, 10, 50, 100, 200, 400);
    assertThat(plans).map(plan -> plan.scenario().runName()).doesNotHaveDuplicates();
    assertThat(
            Plan.of(List.of("consumer-sweep"), "reference", plans.get(2).settings(), Path.of("")))
        .map(Plan::scenario)
        .containsExactly(plans.get(2).scenario());
    assertThatThrownBy(
            () ->
                Plan.of(
                    List.of("consumer-sweep"), "reference", List.of("consumers=5"), Path.of("")))
        .hasMessageContaining("sweep.values");
  }

  @Test
  void theFleetScenariosDoNotApplyToASubjectThatIsNotSteered() {
    List<String> names = List.of("canary-shift", "auto-heal", "fleet-drill", "consumer-sweep");

    assertThat(Plan.of(names, "no-dedupe", List.of(), Path.of("")))
        .allMatch(plan -> plan.scenario().missingFrom(plan.subject()).isPresent());
  }

  @Test
  void aShareIsMeasuredAtTheFullRateHoweverLongTheFaultsBeforeItTake() {
    assertThat(Plan.of(Catalogue.suiteNames(), "reference", List.of(), Path.of("")))
        .map(Plan::scenario)
        .filteredOn(CatalogueTest::measuresAShare)
        .isNotEmpty()
        .allSatisfy(
            scenario ->
                assertThat(scenario.load().trickle())
                    .as(scenario.name())
                    .isEqualTo(scenario.load().rate()));
  }

  private static boolean measuresAShare(Scenario scenario) {
    return scenario.faults().stream()
        .map(ScheduledFault::fault)
        .anyMatch(fault -> fault.kind().equals("observe") && !fault.instancesNamed().isEmpty());
  }

  private static Long redeliveries(String subject, String... settings) {
    Plan plan = Plan.of(List.of("rolling-restart"), subject, List.of(settings), Path.of("")).get(0);
    return plan.scenario().expect().limits(Set.of(Expectation.DUPLICATED)).get("redelivered");
  }
}
