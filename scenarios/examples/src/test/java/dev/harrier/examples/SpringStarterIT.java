package dev.harrier.examples;

import static dev.harrier.harness.junit.RunAssert.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.run.RunResult;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The stock service on the Spring Boot starter, with its inbox and outbox. */
@ExtendWith(HarrierExtension.class)
class SpringStarterIT {
  private static final String JPA = "spring-stock/starter.yaml";
  private static final String JDBC = "spring-stock/starter-jdbc.yaml";

  @Test
  void itPassesWhatTheNaiveFormFails(Harrier harrier) throws IOException {
    assertPassesByTheDatabasesOwnRecord(harrier.run("crash-before-ack", JPA));
  }

  /** {@code -Dscenario=a,b} picks some. */
  static List<String> catalogue() {
    return Harrier.scenariosTagged();
  }

  @ParameterizedTest
  @MethodSource("catalogue")
  @Tag("slow")
  void withJpaItPassesAllThatApplies(String scenario, Harrier harrier) throws IOException {
    RunResult result = harrier.run(scenario, JPA);

    assumeFalse(result.verdict() == Verdict.NOT_APPLICABLE, result.summary().reason());
    assertPassesByTheDatabasesOwnRecord(result);
  }

  @Test
  @Tag("slow")
  void underTheJdbcManagerNoStepPartsTheEffectsFromTheirRecord(Harrier harrier) throws IOException {
    assertPassesByTheDatabasesOwnRecord(harrier.run("every-step", JDBC));
  }

  private static void assertPassesByTheDatabasesOwnRecord(RunResult result) throws IOException {
    assertThat(result).passed();
    EffectRecord.POSTGRES_LOG
        .begin()
        .after(result)
        .orElseThrow()
        .assertAgreesWith(result.folder().toString(), result.summary().messages());
  }
}
