package dev.harrier.consumer;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** A consumer's Micrometer meters. This is the only class that needs Micrometer. */
public final class ConsumerMeters implements MeterBinder {
  private static final String PREFIX = "harrier.consumer.";

  private final QueueConsumer consumer;
  private final Tags tags;

  /** Tags the meters with {@code queue} and {@code consumer}, the instance's name. */
  public ConsumerMeters(QueueConsumer consumer) {
    this.consumer = consumer;
    tags = Tags.of("queue", consumer.queue(), "consumer", consumer.instance());
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    counter(registry, "received", ConsumerStats::received);
    counter(registry, "applied", ConsumerStats::applied);
    counter(registry, "duplicates", ConsumerStats::duplicates);
    counter(registry, "retried", ConsumerStats::retried);
    counter(registry, "parked", ConsumerStats::parked);
    counter(registry, "overruns", ConsumerStats::overruns);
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
  }

  private void counter(MeterRegistry registry, String name, ToDoubleFunction<ConsumerStats> count) {
    FunctionCounter.builder(PREFIX + name, consumer, c -> count.applyAsDouble(c.stats()))
        .tags(tags)
        .register(registry);
  }

  private void gauge(
      MeterRegistry registry, String name, Tags with, ToDoubleFunction<QueueConsumer> value) {
    Gauge.builder(PREFIX + name, consumer, value).tags(with).register(registry);
  }
}
