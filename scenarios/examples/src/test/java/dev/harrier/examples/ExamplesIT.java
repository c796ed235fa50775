package dev.harrier.examples;

import static dev.harrier.harness.junit.RunAssert.assertThat;

import dev.harrier.harness.junit.Harrier;
import dev.harrier.harness.junit.HarrierExtension;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(HarrierExtension.class)
@Tag("slow")
class ExamplesIT {
  @ParameterizedTest(name = "{0} breaks {2} under {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      spring-stock    | crash-before-ack | duplicated,invariant:stock balance
      python-payments | crash-before-ack | duplicated
      node-shipping   | crash-after-ack  | lost
      """)
  void theNaiveFormFailsForItsStatedReason(
      String example, String scenario, String broken, Harrier harrier) {
    assertThat(harrier.run(scenario, example + "/naive.yaml")).brokeExactly(broken.split(","));
  }

  /** Moving an ack after the work trades loss for duplicates, so that mend must pass both. */
  @ParameterizedTest(name = "{0} passes {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      spring-stock    | crash-before-ack
      python-payments | crash-before-ack
      node-shipping   | crash-after-ack
      node-shipping   | crash-before-ack
      """)
  void theMendedFormPasses(String example, String scenario, Harrier harrier) {
    assertThat(harrier.run(scenario, example + "/mended.yaml")).passed();
  }
}
