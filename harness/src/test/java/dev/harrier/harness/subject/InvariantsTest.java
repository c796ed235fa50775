package dev.harrier.harness.subject;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InvariantsTest {
  @ParameterizedTest
  @CsvSource({
    "true, true, true",
    "true, 1, true",
    "false, 0, true",
    "true, 0, false",
    "true, 2, false",
    "1.0, 1, true",
    "1, true, false"
  })
  void aTruthValueMayComeAsANumber(String expected, String actual, boolean holds) {
    assertThat(new Invariants.Outcome("balanced", expected, actual).holds()).isEqualTo(holds);
  }
}
