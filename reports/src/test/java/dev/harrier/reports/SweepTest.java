package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.html.Chart;
import dev.harrier.reports.html.SweepCharts;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.suite.Sweep;
import dev.harrier.reports.summary.Verdict;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
  @TempDir Path dir;

  private void point(String value, double p99, String folder) {
    point(value, p99, folder, Verdict.PASS);
  }

  private Chart chart() {
    return SweepCharts.latency(Sweep.in(Suite.read(dir)).get(0));
  }

  private void point(String value, double p99, String folder, Verdict verdict) {
    Sample.run()
        .verdict(verdict)
        .named("s-" + value)
        .millis(1, p99, 2 * p99)
        .load(Sweep.NAME, "s")
        .load(Sweep.SETTING, "consumers")
        .load(Sweep.VALUE, value)
        .writeTo(dir.resolve(folder));
  }

  @Test
  void aSweepIsChartedInTheOrderOfItsValuesWithRepeatsAveraged() {
    point("100", 10, "a");
    point("100", 40, "b");
    assertThat(Reports.writeSuite(dir)).content().doesNotContain("data-chart");
    point("50", 8, "c");

    Chart chart = chart();
    assertThat(chart.categories()).map(Chart.Category::name).containsExactly("50", "100");
    assertThat(chart.lines().get(0).y()).map(Math::round).containsExactly(8L, 20L);
    assertThat(Reports.writeSuite(dir)).content().contains("Latency against consumers", "<script>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "500us, 2ms, 40ms, 1.5 s, 1min",
        "7200/h, 5/s, 600/min, 1_000 msg/s",
        "256B, 1KB, 1KiB, 1MB",
        "900KB/s, 1MB/s",
        ".5%, 2%, 10%",
        "9, 10, classic, quorum"
      })
  void valuesAreSortedBySizeWhateverTheirUnits(String ascending) {
    List<String> values = List.of(ascending.split(", "));
    for (int i = 0; i < values.size(); i++) {
      point(values.get(i), 10, "p" + (values.size() - i));
    }

    assertThat(chart().categories()).map(Chart.Category::name).isEqualTo(values);
  }

  @Test
  void aFailedPointIsMarkedAndDoesNotFlattenTheOthers() {
    point("1", 10, "a");
    point("2", 30_000, "b", Verdict.FAIL);

    assertThat(chart().categories())
        .map(Chart.Category::verdict)
        .containsExactly(Verdict.PASS, Verdict.FAIL);
    assertThat(chart().y()).isEqualTo(Chart.Y.LOG_MILLIS);
  }
}
