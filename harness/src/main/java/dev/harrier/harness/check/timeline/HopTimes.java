package dev.harrier.harness.check.timeline;

import dev.harrier.harness.check.replay.Events;
import dev.harrier.reports.summary.Hop;
import dev.harrier.reports.summary.Latency;
import java.util.BitSet;
import java.util.List;
import org.HdrHistogram.Histogram;

/** The latency at each service of a pipeline. */
final class HopTimes {
  private record Times(String service, BitSet done, Histogram handling, Histogram sinceSent) {}

  private final Events events;
  private final List<Times> services;

  HopTimes(Events events) {
    this.events = events;
    this.services =
        events.services().size() < 2
            ? List.of()
            : events.services().stream()
                .map(
                    each ->
                        new Times(
                            each.name(),
                            new BitSet(),
                            new Histogram(Timing.DIGITS),
                            new Histogram(Timing.DIGITS)))
                .toList();
  }

  boolean any() {
    return !services.isEmpty();
  }

  void acked(int id, int connection, long handlingMicros, long sinceSentMicros) {
    Times times = services.get(events.serviceOf(connection));
    if (!times.done().get(id)) {
      times.done().set(id);
      times.handling().recordValue(handlingMicros);
      times.sinceSent().recordValue(sinceSentMicros);
    }
  }

  List<Hop> summarise() {
    return services.stream()
        .map(
            each ->
                new Hop(each.service(), Latency.of(each.handling()), Latency.of(each.sinceSent())))
        .toList();
  }
}
