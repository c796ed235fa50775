package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.html.Chart;
import dev.harrier.reports.html.SweepCharts;
import dev.harrier.reports.suite.Suite;
import dev.harrier.reports.suite.Sweep;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
  @TempDir Path dir;

  private void point(String value, double p99, String folder) {
    Sample.run()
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

    Chart chart = SweepCharts.latency(Sweep.in(Suite.read(dir)).get(0));
    assertThat(chart.releases()).containsExactly("50", "100");
    assertThat(chart.lines().get(0).y()).map(Math::round).containsExactly(8L, 20L);
    assertThat(Reports.writeSuite(dir)).content().contains("Latency against consumers", "<script>");
  }
}
