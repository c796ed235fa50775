package dev.harrier.examples;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.harrier.harness.scenario.ScenarioBuilder;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code ordinary/cases.yaml}: a service, what it meets, and the right result.
 *
 * @param subject a subject file, from {@code ordinary} and without its ending
 * @param scenario a file in {@code ordinary/scenarios}, without its ending
 * @param set overrides of the scenario's keys
 * @param breaks exactly the expectations that the run must break
 * @param verdict for a run that must neither pass nor fail
 * @param refused a part of the error, for input that must be refused
 * @param says a part of the verdict's sentence
 * @param needsBroker the earliest RabbitMQ release that has what the service uses
 * @param quick whether {@code .ci/run} takes it. The others are left to {@code .ci/slow}
 */
record Case(
    String subject,
    String scenario,
    @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Object> set,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> breaks,
    @Nullable Verdict verdict,
    @Nullable String refused,
    @JsonSetter(nulls = Nulls.AS_EMPTY) String says,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> hasFindings,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> lacksFindings,
    @Nullable String needsBroker,
    boolean quick) {

  static Map<String, Case> all() throws IOException {
    return CaseFile.read("ordinary/cases.yaml", Case.class);
  }

  String subjectFile() {
    return "ordinary/" + subject + ".yaml";
  }

  /** The name becomes that of the run's folder. */
  ScenarioBuilder scenarioNamed(String name) {
    ScenarioBuilder builder = ScenarioBuilder.from("ordinary/scenarios/" + scenario + ".yaml");
    set.forEach(builder::set);
    return builder.set("name", name);
  }

  Verdict rightVerdict() {
    if (verdict != null) {
      return verdict;
    }
    return breaks.isEmpty() ? Verdict.PASS : Verdict.FAIL;
  }
}
