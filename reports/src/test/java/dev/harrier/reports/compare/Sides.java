package dev.harrier.reports.compare;

import dev.harrier.reports.Sample;
import dev.harrier.reports.suite.Repeats;
import dev.harrier.reports.suite.StoredRun;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Comparisons of made-up runs, with no files. */
final class Sides {
  private Sides() {}

  static List<Sample> thrice(UnaryOperator<Sample> change) {
    return Stream.generate(Sample::run).limit(3).map(change).toList();
  }

  static Comparison compare(List<Sample> baseline, List<Sample> candidate) {
    return compare(baseline, candidate, Thresholds.defaults());
  }

  static Comparison compare(List<Sample> baseline, List<Sample> candidate, Thresholds thresholds) {
    return Comparison.of(release(baseline), release(candidate), thresholds);
  }

  static Figure figure(Comparison comparison, Metric metric) {
    return comparison.scenarios().get(0).figures().stream()
        .filter(figure -> figure.metric() == metric)
        .findFirst()
        .orElseThrow();
  }

  private static Release release(List<Sample> runs) {
    return new Release(
        "side",
        runs.stream()
            .map(sample -> new StoredRun(sample.build(), "", null))
            .collect(
                Collectors.groupingBy(
                    run -> run.summary().scenario(),
                    Collectors.collectingAndThen(Collectors.toList(), Repeats::new))),
        null);
  }
}
