package dev.harrier.reports.html;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Verdict;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@code charts.js} draws.
 *
 * @param bands fault windows, on a time axis
 * @param lanes drawn in place of lines
 * @param categories what lies along a category axis, at 0, 1, 2 and so on
 */
public record Chart(
    String title,
    X x,
    Y y,
    List<Line> lines,
    List<Band> bands,
    List<Lane> lanes,
    List<Category> categories) {

  private static final ObjectMapper JSON = new ObjectMapper();

  /** The horizontal axes of {@code axes.js}. A percentile {@code p} lies at {@code 1 / (1 - p)}. */
  public enum X {
    SECONDS,
    PERCENTILE,
    CATEGORY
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

  /**
   * A shaded stretch of time, in seconds.
   *
   * @param to the end of the fault itself
   * @param until the end of the recovery from it, which is shaded more lightly
   */
  public record Band(String label, double from, double to, double until, List<Mark> marks) {}

  /** A named moment, in seconds. */
  public record Mark(String label, double at) {}

  /**
   * A release, or a value of a swept setting.
   *
   * @param label what the axis has room for
   * @param verdict that of its runs; null if it has none
   */
  public record Category(String name, String label, @Nullable Verdict verdict) {}

  static Chart ofCategories(String title, Y y, List<Line> lines, List<Category> categories) {
    return new Chart(title, X.CATEGORY, y, lines, List.of(), List.of(), categories);
  }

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
    return JSON.valueToTree(this).toString();
  }
}
