package dev.harrier.reports.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.harrier.reports.Sample;
import dev.harrier.reports.compare.Measure;
import dev.harrier.reports.compare.Release;
import dev.harrier.reports.compare.Trend;
import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      orders-service-2.3.0, orders-service-2.4.0 | 2.3.0, 2.4.0
      build-7-of-orders-service, build-8-of-orders-service | 7, 8
      release-a, release-b | release-a, release-b
      ordersservicebuild2301, ordersservicebuild2302 | …vicebuild2301, …vicebuild2302
      main, main | 1: main, 2: main
      a1234567890123456, b1234567890123456 | 1: …4567890123456, 2: …4567890123456
      """)
  void axisLabelsAreShortAndDiffer(String names, String labels) {
    assertThat(AxisLabels.of(List.of(names.split(", ")))).containsExactly(labels.split(", "));
  }

  @Test
  void aTrendsLineBreaksBetweenReleasesThatDoNotCompare(@TempDir Path dir) {
    List<Release> releases =
        Stream.of(
                Sample.run().label("orders-service-2.3.0").writeTo(dir.resolve("1")),
                Sample.run()
                    .label("orders-service-2.4.0")
                    .load("work", "4ms")
                    .writeTo(dir.resolve("2")),
                Sample.run().label("orders-service-2.5.0").cores(8).writeTo(dir.resolve("3")))
            .map(Release::read)
            .toList();

    Chart chart = ComparisonCharts.trend(Trend.of(releases).scenarios().get(0), Measure.P50);

    assertThat(chart.categories())
        .map(Chart.Category::label)
        .containsExactly("2.3.0", "2.4.0", "2.5.0");
    assertThat(chart.lines().get(0).x()).containsExactly(0.0, 1.0, 1.5, 2.0);
    assertThat(chart.lines().get(0).y()).containsExactly(3.5, 3.5, null, 3.5);
  }

  @Test
  void aFaultIsShadedUntilItsRecoveryWhichIsMarked() {
    Summary run = Sample.run().fault(4_000, 5_000L).drawn(12_000, 1).build();

    assertThat(RunCharts.timeline(run).get(0).bands())
        .containsExactly(
            new Chart.Band("silent-drop", 4, 7, 9, List.of(new Chart.Mark("recovered", 9))));
  }

  @Test
  void soIsOneFromASummaryThatStoresNoRecovery() {
    Summary run = SummaryJson.read(Path.of("src/test/resources/format-1/silent-tcp-drop.json"));
    Fault fault = run.faults().get(0);

    assertThat(RunCharts.timeline(run).get(0).bands().get(0).until())
        .isGreaterThanOrEqualTo((fault.startMillis() + fault.resumedMillis()) / 1000.0);
  }
}
