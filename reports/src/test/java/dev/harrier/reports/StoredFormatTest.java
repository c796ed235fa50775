package dev.harrier.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.reports.compare.Gate;
import dev.harrier.reports.compare.Thresholds;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.SummaryJson;
import dev.harrier.reports.summary.Verdict;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Users have committed files like those in {@code format-1}. Add to that folder, and never edit it.
 */
class StoredFormatTest {
  static Stream<Path> fixtures() throws IOException, URISyntaxException {
    return Files.list(Path.of(StoredFormatTest.class.getResource("/format-1").toURI()));
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void format1OpensWithItsValuesAndServesAsABaseline(Path fixture, @TempDir Path out)
      throws IOException {
    JsonNode stored = new ObjectMapper().readTree(fixture.toFile());

    Summary summary = SummaryJson.read(fixture);

    assertThat(summary.verdict().text()).isEqualTo(stored.at("/verdict").asText());
    assertThat(summary.messages().lost()).isEqualTo(stored.at("/messages/lost").asLong());
    assertThat(summary.messages().unaccounted()).isZero();
    assertThat(summary.latencyMicros().p99())
        .isEqualTo(stored.at("/latencyMicros/p99").asLong())
        .isEqualTo(summary.latencyMicros().decode().getValueAtPercentile(99));
    assertThat(Reports.writeRun(summary, out))
        .content(StandardCharsets.UTF_8)
        .contains(summary.scenario());
    assertThat(Reports.compare(List.of(fixture, out), Thresholds.defaults(), out).gate())
        .isEqualTo(summary.verdict() == Verdict.PASS ? Gate.PASS : Gate.REGRESSION);
  }
}
