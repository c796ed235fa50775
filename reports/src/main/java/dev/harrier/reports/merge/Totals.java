package dev.harrier.reports.merge;

import dev.harrier.reports.summary.Hop;
import dev.harrier.reports.summary.Latency;
import dev.harrier.reports.summary.Messages;
import dev.harrier.reports.summary.Summary;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The counts and histograms of several runs, added up. */
record Totals(List<Summary> runs) {
  Messages messages() {
    return new Messages(
        sum(Messages::sent),
        sum(Messages::confirmed),
        sum(Messages::refused),
        sum(Messages::unknown),
        sum(Messages::applied),
        sum(Messages::parked),
        sum(Messages::expired),
        sum(Messages::remaining),
        sum(Messages::lost),
        sum(Messages::unaccounted),
        sum(Messages::duplicated),
        sum(Messages::unexpected),
        sumIfCounted(Messages::wrong),
        sumIfCounted(Messages::reordered),
        sum(Messages::redelivered),
        sum(Messages::neverFinished));
  }

  /** Absent if no run has it. */
  @Nullable Latency latency(Function<Summary, @Nullable Latency> read) {
    List<Latency> all = runs.stream().flatMap(run -> Stream.ofNullable(read.apply(run))).toList();
    return all.isEmpty() ? null : add(all);
  }

  List<Hop> hops() {
    List<Hop> all = runs.stream().flatMap(run -> run.hops().stream()).toList();
    return all.stream().map(Hop::service).distinct().map(service -> hop(service, all)).toList();
  }

  private static Hop hop(String service, List<Hop> all) {
    List<Hop> own = all.stream().filter(hop -> hop.service().equals(service)).toList();
    return new Hop(
        service,
        add(own.stream().map(Hop::handlingMicros).toList()),
        add(own.stream().map(Hop::sinceSentMicros).toList()));
  }

  private static Latency add(List<Latency> latencies) {
    Histogram total = new Histogram(latencies.get(0).decode().getNumberOfSignificantValueDigits());
    latencies.forEach(latency -> total.add(latency.decode()));
    return Latency.of(total);
  }

  private long sum(ToLongFunction<Messages> count) {
    return runs.stream().map(Summary::messages).mapToLong(count).sum();
  }

  private @Nullable Long sumIfCounted(Function<Messages, @Nullable Long> count) {
    return runs.stream()
        .flatMap(run -> Stream.ofNullable(count.apply(run.messages())))
        .reduce(Long::sum)
        .orElse(null);
  }
}
