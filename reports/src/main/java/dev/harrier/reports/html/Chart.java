package dev.harrier.reports.html;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.reports.summary.Lane;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@code charts.js} draws.
 *
 * @param bands fault windows, on a time axis
 * @param lanes drawn in place of lines
 * @param releases the names along a release axis
 */
public record Chart(
    String title,
    X x,
    Y y,
    List<Line> lines,
    List<Band> bands,
    List<Lane> lanes,
    List<String> releases) {

  private static final ObjectMapper JSON = new ObjectMapper();

  /** The horizontal axes of {@code axes.js}. A percentile {@code p} lies at {@code 1 / (1 - p)}. */
  public enum X {
    SECONDS,
    PERCENTILE,
    RELEASE
  }

  /** The vertical axes of {@code axes.js}. */
  public enum Y {
    LOG_MILLIS,
    MILLIS,
    RATE,
    COUNT,
    LANES
  }

  /** How a line is drawn. A hidden one appears when its name is clicked. */
  public enum Stroke {
    SOLID,
    DASHED,
    FILLED,
    DOTS,
    HIDDEN
  }

  /**
   * One series. A null value is a gap.
   *
   * @param colour a custom property of {@code page.css}, without its dashes
   */
  public record Line(
      String label, String colour, Stroke stroke, List<Double> x, List<@Nullable Double> y) {}

  /** A shaded stretch of time, in seconds. */
  public record Band(String label, double from, double to) {}

  static Chart overTime(String title, Y y, List<Line> lines, List<Band> bands) {
    return new Chart(title, X.SECONDS, y, lines, bands, List.of(), List.of());
  }

  static Chart ofPercentiles(List<Line> lines) {
    return new Chart(
        "Latency by percentile",
        X.PERCENTILE,
        Y.LOG_MILLIS,
        lines,
        List.of(),
        List.of(),
        List.of());
  }

  public boolean hasData() {
    return !lanes.isEmpty()
        || lines.stream().flatMap(line -> line.y().stream()).anyMatch(Objects::nonNull);
  }

  public String json() {
    try {
      return JSON.writeValueAsString(this);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
