package dev.harrier.reports.suite;

import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Phase;
import dev.harrier.reports.summary.Summary;
import dev.harrier.reports.summary.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one scenario, on one subject, over the values of a setting.
 *
 * @param points in the order of their values
 */
public record Sweep(String scenario, String subject, String setting, List<Point> points) {
  /** The keys, in a summary's settings, that make it a point of a sweep. */
  public static final String NAME = "sweep";

  public static final String SETTING = "sweep.setting";
  public static final String VALUE = "sweep.value";

  private static final String OBSERVED = "during observe";

  /** One value, and its runs. */
  public record Point(String value, Repeats repeats) {
    /** Each run's figure in milliseconds, lowest first. */
    public List<Double> millis(Function<Latency, @Nullable Long> figure) {
      return repeats.measured().stream()
          .flatMap(run -> Stream.ofNullable(steady(run)))
          .flatMap(latency -> Stream.ofNullable(figure.apply(latency)))
          .map(micros -> Math.max(1, micros) / 1000.0)
          .sorted()
          .toList();
    }

    /** The geometric mean over the runs, as elsewhere in a suite. */
    public @Nullable Double typical(Function<Latency, @Nullable Long> figure) {
      OptionalDouble mean = millis(figure).stream().mapToDouble(Math::log).average();
      return mean.isPresent() ? Math.exp(mean.getAsDouble()) : null;
    }
  }

  /** The sweeps that have more than one point in a suite. */
  public static List<Sweep> in(Suite suite) {
    Map<List<String>, List<Point>> points = new LinkedHashMap<>();
    for (Repeats each : suite.scenarios()) {
      Summary run = each.worst().summary();
      Map<String, String> settings = run.load();
      if (settings.containsKey(NAME) && each.verdict() != Verdict.NOT_APPLICABLE) {
        List<String> key =
            List.of(
                settings.getOrDefault(NAME, ""),
                run.subject().name(),
                settings.getOrDefault(SETTING, ""));
        points
            .computeIfAbsent(key, unused -> new ArrayList<>())
            .add(new Point(settings.getOrDefault(VALUE, ""), each));
      }
    }
    List<Sweep> sweeps = new ArrayList<>();
    points.forEach(
        (key, found) -> {
          found.sort(Comparator.comparing(Point::value, SettingValues.BY_SIZE));
          if (found.size() > 1) {
            sweeps.add(new Sweep(key.get(0), key.get(1), key.get(2), found));
          }
        });
    return sweeps;
  }

  /**
   * The latency of the scenario's observe step, or else of the whole run. The step leaves out the
   * slow first messages, which would hide the effect of the swept setting.
   */
  private static @Nullable Latency steady(Summary run) {
    for (Phase phase : run.phases()) {
      if (phase.name().startsWith(OBSERVED)) {
        return phase.latencyMicros();
      }
    }
    return run.latencyMicros();
  }
}
