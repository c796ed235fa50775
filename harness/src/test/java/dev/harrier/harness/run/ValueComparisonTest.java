package dev.harrier.harness.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.subject.Subjects;
import dev.harrier.harness.subject.Template;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueComparisonTest {
  @ParameterizedTest
  @CsvSource({
    "19.90, 19.9, true",
    "100, 1.0E+2, true",
    "20.00, 20, true",
    "19.90, 19.899999618, false",
    "19.90, -19.90, false",
    "19.90, 1990, false",
    "1, 1e999999999, false",
    "19.90, NaN, false",
    "true, t, true",
    "true, True, true",
    "false, 0, true",
    "true, f, false",
    "1, true, false",
    "abc, ABC, false"
  })
  void numbersAndBooleansAreComparedByValueAndAllElseAsText(
      String expected, String seen, boolean same) {
    assertThat(ValueComparison.same(expected, seen)).isEqualTo(same);
  }

  @Test
  void anAbsentFieldIsAMismatchAndPaddingIsNot() {
    MessageCodec messages = new MessageCodec(Subjects.with(""), 1);
    var values = new ValueComparison(Map.of("n", Template.parse("no. ${index}")), messages);

    assertThat(values.of(7, Map.of("n", "no. 7   "))).isEmpty();
    assertThat(values.of(7, Map.of()))
        .containsExactly(new ValueComparison.Mismatch("n", "no. 7", null));
  }
}
