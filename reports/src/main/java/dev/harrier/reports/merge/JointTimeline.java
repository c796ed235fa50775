package dev.harrier.reports.merge;

import dev.harrier.reports.summary.Fault;
import dev.harrier.reports.summary.Lane;
import dev.harrier.reports.summary.Story;
import dev.harrier.reports.summary.Timeline;
import dev.harrier.reports.summary.Timeline.Bucket;
import dev.harrier.reports.summary.Timeline.Percentiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Puts what the parts of a load recorded on one clock, which starts with the earliest load. */
final class JointTimeline {
  private static final Bucket EMPTY = new Bucket(0, 0, 0, 0, Percentiles.NONE);

  private final List<LoadPart> parts;
  private final long startEpochMillis;

  JointTimeline(List<LoadPart> parts) {
    this.parts = parts;
    startEpochMillis = parts.stream().mapToLong(LoadPart::startEpochMillis).min().orElseThrow();
  }

  long offsetOf(LoadPart part) {
    return part.startEpochMillis() - startEpochMillis;
  }

  long durationMillis() {
    return highest(part -> offsetOf(part) + part.summary().run().durationMillis());
  }

  /** All that was completed, over the time to the last of it. Parts that took turns add nothing. */
  double throughputPerSecond() {
    long completed = 0;
    double millis = 0;
    for (LoadPart part : parts) {
      if (part.busyMillis() > 0) {
        completed += part.completed();
        millis = Math.max(millis, offsetOf(part) + part.busyMillis());
      }
    }
    return millis == 0 ? 0 : 1000 * completed / millis;
  }

  /** A bucket keeps no histogram, so each of its percentiles is the highest among the parts. */
  Timeline timeline() {
    long widest = highest(part -> part.summary().timeline().bucketMillis());
    long width = (Timeline.bucketMillisFor(durationMillis()) + widest - 1) / widest * widest;
    List<Bucket> buckets = new ArrayList<>();
    for (LoadPart part : parts) {
      Timeline own = part.summary().timeline();
      int length = own.offered().size();
      for (int i = 0; i < length; i++) {
        long middle = offsetOf(part) + i * own.bucketMillis() + own.bucketMillis() / 2;
        int at = (int) (middle / width);
        // Backlogs are levels, so only a part's last one in each joint bucket counts.
        boolean last = i == length - 1 || (middle + own.bucketMillis()) / width > at;
        buckets.addAll(Collections.nCopies(Math.max(0, at + 1 - buckets.size()), EMPTY));
        buckets.set(at, plus(buckets.get(at), own, i, last));
      }
    }
    return Timeline.of(width, buckets);
  }

  private static Bucket plus(Bucket sum, Timeline own, int i, boolean withLevels) {
    Percentiles latency = sum.latency();
    return new Bucket(
        sum.offered() + own.offered().get(i),
        sum.completed() + own.completed().get(i),
        sum.backlog() + (withLevels ? own.backlog().get(i) : 0),
        sum.unacknowledged() + (withLevels ? own.unacknowledged().get(i) : 0),
        new Percentiles(
            latency.samples() + own.samples().get(i),
            higher(latency.p50(), own.p50Micros().get(i)),
            higher(latency.p99(), own.p99Micros().get(i)),
            higher(latency.max(), own.maxMicros().get(i))));
  }

  private static @Nullable Long higher(@Nullable Long one, @Nullable Long other) {
    return one == null || (other != null && other > one) ? other : one;
  }

  List<Fault> faults() {
    return all(part -> part.summary().faults(), this::moved).stream()
        .sorted(Comparator.comparingLong(Fault::startMillis))
        .toList();
  }

  private Fault moved(LoadPart part, Fault fault) {
    long offset = offsetOf(part);
    Fault.Recovery recovery = fault.recovery();
    return new Fault(
        fault.kind(),
        instanceName(part, fault.target()),
        fault.startMillis() + offset,
        fault.endMillis() + offset,
        fault.hit(),
        fault.evidence(),
        fault.resumedMillis(),
        fault.heldDoneMillis(),
        recovery == null
            ? null
            : new Fault.Recovery(
                later(recovery.resumedAtMillis(), offset),
                recovery.endMillis() + offset,
                recovery.complete()));
  }

  List<Lane> lanes() {
    return all(
        part -> part.summary().lanes(),
        (part, lane) -> {
          long offset = offsetOf(part);
          return new Lane(
              instanceName(part, lane.instance()),
              lane.spans().stream()
                  .map(
                      s ->
                          new Lane.Span(
                              s.state(), s.startMillis() + offset, s.endMillis() + offset))
                  .toList());
        });
  }

  List<Story> stories() {
    return all(
        part -> part.summary().stories(),
        (part, story) ->
            new Story(
                story.id(),
                story.problem() + ", in shard " + part.index(),
                story.lines().stream()
                    .map(
                        line -> new Story.Line(later(line.atMillis(), offsetOf(part)), line.text()))
                    .toList()));
  }

  static String instanceName(LoadPart part, String name) {
    return part.index() + "/" + name;
  }

  private static @Nullable Long later(@Nullable Long moment, long offset) {
    return moment == null ? null : moment + offset;
  }

  private long highest(ToLongFunction<LoadPart> figure) {
    return parts.stream().mapToLong(figure).max().orElseThrow();
  }

  private <T> List<T> all(Function<LoadPart, List<T>> read, BiFunction<LoadPart, T, T> move) {
    return parts.stream()
        .flatMap(part -> read.apply(part).stream().map(each -> move.apply(part, each)))
        .toList();
  }
}
