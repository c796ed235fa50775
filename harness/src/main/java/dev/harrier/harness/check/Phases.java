package dev.harrier.harness.check;

import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Phase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.HdrHistogram.Histogram;

/** The stretches before, during and after the faults. A fault lasts until its target resumes. */
final class Phases {
  /** More rows would say nothing that the timeline does not. */
  private static final int MOST_STRIKES = 12;

  private static final class Stretch {
    private final String name;
    private final long from;
    private final long to;
    private final Histogram latency = new Histogram(2);
    private long completed;

    private Stretch(String name, long from, long to) {
      this.name = name;
      this.from = from;
      this.to = to;
    }

    private boolean has(long at) {
      return at >= from && at < to;
    }
  }

  private final List<Stretch> stretches = new ArrayList<>();

  Phases(List<Strike> strikes, long startMicros, long endMicros) {
    List<Strike> hits =
        strikes.stream()
            .filter(strike -> strike.hit)
            .sorted(Comparator.comparingLong(strike -> strike.startMicros))
            .toList();
    for (int i = 0; i < Math.min(hits.size(), MOST_STRIKES); i++) {
      Strike strike = hits.get(i);
      String name = strike.kind + (hits.size() > 1 ? " (fault " + (i + 1) + ")" : "");
      long recovered = strike.recoveredMicros(endMicros);
      if (i == 0) {
        add("before " + name, startMicros, strike.startMicros);
      }
      add("during " + name, strike.startMicros, recovered);
      add(
          "after " + name,
          recovered,
          i + 1 < hits.size() ? hits.get(i + 1).startMicros : endMicros);
    }
  }

  void complete(long at) {
    for (Stretch stretch : stretches) {
      stretch.completed += stretch.has(at) ? 1 : 0;
    }
  }

  void time(long scheduled, long latencyMicros) {
    for (Stretch stretch : stretches) {
      if (stretch.has(scheduled)) {
        stretch.latency.recordValue(latencyMicros);
      }
    }
  }

  List<Phase> summarise(LongUnaryOperator toMillis) {
    return stretches.stream()
        .map(
            each ->
                new Phase(
                    each.name,
                    toMillis.applyAsLong(each.from),
                    toMillis.applyAsLong(each.to),
                    each.latency.getTotalCount() == 0 ? null : Latency.of(each.latency),
                    each.completed * 1e6 / (each.to - each.from)))
        .toList();
  }

  private void add(String name, long from, long to) {
    if (to - from >= 1000) {
      stretches.add(new Stretch(name, from, to));
    }
  }
}
