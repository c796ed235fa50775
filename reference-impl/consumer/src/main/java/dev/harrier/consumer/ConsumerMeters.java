package dev.harrier.consumer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.harrier.consumer.internal.support.HandlingTimes;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.search.Search;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** A consumer's Micrometer meters. This is the only class that needs Micrometer. */
public final class ConsumerMeters implements MeterBinder {
  private static final String PREFIX = "harrier.consumer.";

  /** The histogram's upper bounds, up to the default handler timeout. */
  private static final Duration[] BUCKETS =
      LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  /** Who has each set of tags in each registry. Guarded by itself. */
  private static final Map<MeterRegistry, Map<Tags, WeakReference<QueueConsumer>>> OWNERS =
      new WeakHashMap<>();

  private final QueueConsumer consumer;

  /**
   * Tags the meters with {@code queue} and {@code consumer}. That is a number from 1, which tells
   * apart a queue's running consumers in one registry. The instance's name would start new time
   * series at every restart.
   */
  public ConsumerMeters(QueueConsumer consumer) {
    this.consumer = consumer;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    takeTags(registry).ifPresent(tags -> register(registry, tags));
  }

  /** Takes the lowest free number, or a stopped consumer's. Empty if this one is bound already. */
  private Optional<Tags> takeTags(MeterRegistry registry) {
    synchronized (OWNERS) {
      Map<Tags, WeakReference<QueueConsumer>> owners =
          OWNERS.computeIfAbsent(registry, unused -> new HashMap<>());
      if (owners.values().stream().anyMatch(owner -> consumer.equals(owner.get()))) {
        return Optional.empty();
      }
      for (int number = 1; ; number++) {
        Tags tags = Tags.of("queue", consumer.queue(), "consumer", Integer.toString(number));
        QueueConsumer owner = owners.containsKey(tags) ? owners.get(tags).get() : null;
        if (owner == null || owner.state() == State.STOPPED) {
          // A registry keeps the first meter of a name, which would go on reading the old consumer.
          Search.in(registry)
              .name(name -> name.startsWith(PREFIX))
              .tags(tags)
              .meters()
              .forEach(registry::remove);
          owners.put(tags, new WeakReference<>(consumer));
          return Optional.of(tags);
        }
      }
    }
  }

  private void register(MeterRegistry registry, Tags tags) {
    counter(registry, tags, "received", ConsumerStats::received);
    counter(registry, tags, "applied", ConsumerStats::applied);
    counter(registry, tags, "duplicates", ConsumerStats::duplicates);
    counter(registry, tags, "retried", ConsumerStats::retried);
    counter(registry, tags, "parked", ConsumerStats::parked);
    counter(registry, tags, "overruns", ConsumerStats::overruns);
    gauge(registry, "held", tags, c -> c.stats().held());
    gauge(registry, "prefetch", tags, c -> c.stats().prefetch());
    gauge(registry, "queue.depth", tags, c -> c.stats().queueDepth());
    gauge(registry, "ready", tags, c -> c.isReady() ? 1 : 0);
    for (State state : State.values()) {
      gauge(
          registry,
          "state",
          tags.and("state", state.name().toLowerCase(Locale.ROOT)),
          c -> c.state() == state ? 1 : 0);
    }
    TimeGauge.builder(
            PREFIX + "handling.mean",
            consumer,
            NANOSECONDS,
            c -> (double) c.stats().meanHandling().toNanos())
        .tags(tags)
        .register(registry);
    if (consumer instanceof HandlingTimes times) {
      Timer timer =
          Timer.builder(PREFIX + "handling")
              .serviceLevelObjectives(BUCKETS)
              .tags(tags)
              .register(registry);
      times.onHandled(nanos -> timer.record(nanos, NANOSECONDS));
    }
  }

  private void counter(
      MeterRegistry registry, Tags tags, String name, ToDoubleFunction<ConsumerStats> count) {
    FunctionCounter.builder(PREFIX + name, consumer, c -> count.applyAsDouble(c.stats()))
        .tags(tags)
        .register(registry);
  }

  private void gauge(
      MeterRegistry registry, String name, Tags with, ToDoubleFunction<QueueConsumer> value) {
    Gauge.builder(PREFIX + name, consumer, value).tags(with).register(registry);
  }
}
