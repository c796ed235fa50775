package dev.harrier.reports.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0|0 ms",
        "85|0.085 ms",
        "3517|3.52 ms",
        "99960|100 ms",
        "999600|1 s",
        "3600000000|3,600 s",
        "|–"
      })
  void timesKeepThreeDigits(Long micros, String text) {
    assertThat(Words.time(micros)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"0, 0%", "-0.0001, 0%", "0.034, +3.4%", "-0.5, -50%", "0.629, +63%", "24, ×25"})
  void changesCarryTheirSign(double fraction, String text) {
    assertThat(Words.change(fraction)).isEqualTo(text);
  }
}
