package dev.harrier.reports.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.reports.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryJsonTest {
  private static final Summary RUN =
      Sample.run()
          .withText(Sample.MARKUP)
          .verdict(Verdict.FAIL)
          .fault(4000, null)
          .drawn(12_000, 3)
          .build();

  @TempDir Path folder;

  private Summary read(String text) throws IOException {
    return SummaryJson.read(Files.writeString(folder.resolve("summary.json"), text));
  }

  @Test
  void readsWhatItWrote() throws IOException {
    assertThat(read(SummaryJson.format(RUN))).isEqualTo(RUN);
  }

  @Test
  void readsAFileAsAnEditorSavedIt() throws IOException {
    assertThat(read("\uFEFF" + SummaryJson.format(RUN).replace("\n", "\r\n\r\n"))).isEqualTo(RUN);
  }

  @Test
  void ignoresKeysThatALaterReleaseAdded() throws IOException {
    assertThat(read(SummaryJson.format(RUN).replace("\"lost\":", "\"new\": [1], \"lost\":")))
        .isEqualTo(RUN);
  }

  @Test
  void spellsThePublishedKeys() throws IOException {
    JsonNode json =
        new ObjectMapper().readTree(SummaryJson.format(Sample.run().fault(4000, 3100L).build()));

    assertThat(json.at("/format").asInt()).isEqualTo(1);
    assertThat(json.at("/verdict").asText()).isEqualTo("pass");
    assertThat(json.at("/stack").fieldNames()).toIterable().contains("kind", "rabbitmq", "network");
    assertThat(json.at("/messages").fieldNames())
        .toIterable()
        .contains(
            "sent",
            "confirmed",
            "applied",
            "parked",
            "expired",
            "remaining",
            "lost",
            "duplicated",
            "unexpected",
            "redelivered");
    assertThat(json.at("/faults/0").fieldNames())
        .toIterable()
        .contains("kind", "hit", "resumedMillis");
    assertThat(json.at("/latencyMicros").fieldNames())
        .toIterable()
        .contains("p50", "p99", "p999", "max");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format": 1      | "format": 2           | has format 2, and this Harrier reads up to format 1
          "format": 1      | "other": 1            | is not a Harrier summary
          "lost": 7,       | ''                    | the key "messages.lost" is missing
          "lost": 7,       | "lost": 7, "lost": 0, | Duplicate
          "verdict": "fail" | "verdict": "fine"    | cannot read "verdict"
          "verdict": "fail" | "verdict": 0         | cannot read "verdict"
          "histogram": "   | "histogram": "AAAA    | histogram is damaged
          "offered": [     | "offered": [1,        | columns differ in length
          "checks": [      | "checks": [null,      | is missing
          "scenario":      | <<<<<<< HEAD          | cannot read
          """)
  void refusesADamagedFileAndSaysWhy(String from, String to, String message) {
    assertThatThrownBy(() -> read(SummaryJson.format(RUN).replace(from, to)))
        .isInstanceOf(ReportException.class)
        .hasMessageContainingAll("summary.json", message);
  }

  @Test
  void refusesAnEmptyFile() {
    assertThatThrownBy(() -> read("")).hasMessageContaining("is not a Harrier summary");
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "1, 0",
    "2, 1",
    "9, 1",
    "10, 2",
    "99, 2",
    "100, 3",
    "999, 3",
    "1000, 4",
    "9999, 4",
    "10000, 5"
  })
  void keepsOnlyThePercentilesThatTheSamplesSupport(long samples, int supported) {
    Histogram histogram = new Histogram(3);
    LongStream.range(0, samples).forEach(histogram::recordValue);

    Latency latency = Latency.of(histogram);

    List<Long> all =
        Arrays.asList(latency.p50(), latency.p90(), latency.p99(), latency.p999(), latency.p9999());
    assertThat(all.subList(0, supported)).doesNotContainNull();
    assertThat(all.subList(supported, 5)).allMatch(Objects::isNull);
    assertThat(latency.decode()).isEqualTo(histogram);
  }
}
