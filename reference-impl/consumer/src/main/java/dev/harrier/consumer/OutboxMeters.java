package dev.harrier.consumer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.search.Search;
import java.util.function.ToDoubleFunction;

/** An outbox's Micrometer meters: its {@link OutboxStats}, and whether it is ready. */
public final class OutboxMeters implements MeterBinder {
  private static final String PREFIX = "harrier.outbox.";

  private final Outbox outbox;
  private final Tags tags;

  /** Tags the meters with {@code outbox}. They replace those of an earlier outbox of that name. */
  public OutboxMeters(Outbox outbox) {
    this.outbox = outbox;
    tags = Tags.of("outbox", outbox.name());
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    Search.in(registry)
        .name(name -> name.startsWith(PREFIX))
        .tags(tags)
        .meters()
        .forEach(registry::remove);
    counter(registry, "published", o -> o.stats().published());
    counter(registry, "failures", o -> o.stats().failures());
    gauge(registry, "pending", o -> o.stats().pending());
    gauge(registry, "failing", o -> o.stats().failing());
    gauge(registry, "held", o -> o.stats().held());
    gauge(registry, "ready", o -> o.isReady() ? 1 : 0);
    TimeGauge.builder(
            PREFIX + "oldest", outbox, MILLISECONDS, o -> (double) o.stats().oldest().toMillis())
        .tags(tags)
        .register(registry);
  }

  private void counter(MeterRegistry registry, String name, ToDoubleFunction<Outbox> count) {
    FunctionCounter.builder(PREFIX + name, outbox, count).tags(tags).register(registry);
  }

  private void gauge(MeterRegistry registry, String name, ToDoubleFunction<Outbox> value) {
    Gauge.builder(PREFIX + name, outbox, value).tags(tags).register(registry);
  }
}
