package dev.harrier.reports.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.harrier.reports.summary.ReportException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          p99=20%                  | P99        | 0.2  | 5
          P99.9 = 20 % , 2 S       | P999       | 0.2  | 2000
          latency=250us            | P50        | 0.1  | 0.25
          latency=250us            | RECOVERY   | 0.25 | 500
          p50=5%,throughput=50/s   | THROUGHPUT | 0.1  | 50
          5%,3ms                   | THROUGHPUT | 0.05 | 0
          5%,3ms                   | RECOVERY   | 0.05 | 3
          """)
  void setsWhatIsNamedAndKeepsTheRest(
      String typed, Metric metric, double relative, double absolute) {
    assertThat(Thresholds.defaults().with(typed).of(metric))
        .isEqualTo(new Threshold(relative, absolute));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "20",
        "p99=20",
        "p98=20%",
        "p99=-1%",
        "p99=5/s",
        "throughput=5ms",
        "p50=1,5ms",
        "p99=NaN%"
      })
  void refusesWhatItCannotRead(String typed) {
    assertThatThrownBy(() -> Thresholds.defaults().with(typed))
        .isInstanceOf(ReportException.class)
        .hasMessageContaining('"' + typed + '"');
  }
}
