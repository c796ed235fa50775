package dev.harrier.examples;

import static dev.harrier.harness.junit.RunAssert.assertThat;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import dev.harrier.harness.run.RunResult;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The stock service on the Spring Boot starter, with JPA. */
@ExtendWith(HarrierExtension.class)
class SpringStarterIT {
  private static final String SUBJECT = "spring-stock/starter.yaml";

  @Test
  void itPassesWhatTheNaiveFormFails(Harrier harrier) throws IOException {
    assertPassesByTheDatabasesOwnRecord(harrier, "crash-before-ack");
  }

  @Test
  @Tag("slow")
  void noStepPartsTheEffectFromItsRecord(Harrier harrier) throws IOException {
    assertPassesByTheDatabasesOwnRecord(harrier, "every-step");
  }

  private static void assertPassesByTheDatabasesOwnRecord(Harrier harrier, String scenario)
      throws IOException {
    EffectRecord.Reader record = EffectRecord.POSTGRES_LOG.begin();

    RunResult result = harrier.run(scenario, SUBJECT);

    assertThat(result).passed();
    record.after(result).orElseThrow().assertAgreesWith(SUBJECT, result.summary().messages());
  }
}
