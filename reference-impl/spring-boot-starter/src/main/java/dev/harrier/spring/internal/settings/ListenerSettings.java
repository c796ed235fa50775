package dev.harrier.spring.internal.settings;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Prefetch;
import dev.harrier.consumer.Retry;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;

/** What all listeners share. Whatever is not set keeps the library's default. */
public final class ListenerSettings {
  private static final int HIGHEST_PREFETCH = 65_535;

  private final Simple simple;
  private final Own own;

  /** {@code spring.rabbitmq.listener.simple}. Its prefetch counts for each handler. */
  record Simple(
      @DefaultValue("1") int concurrency,
      @Nullable Integer prefetch,
      @DefaultValue("true") boolean autoStartup) {}

  /** {@code harrier.listener}. */
  record Own(
      @DefaultValue Retries retry,
      @Nullable Duration retention,
      @Nullable Duration handlerTimeout,
      @Nullable Duration drainDeadline,
      @Nullable Duration databaseTimeout) {}

  record Retries(
      @Nullable Integer immediate,
      @Nullable Integer delayed,
      @Nullable Duration firstDelay,
      @Nullable Double backoff) {}

  /** A misspelt key under {@code harrier.listener} is an error. */
  public ListenerSettings(Binder binder) {
    simple = binder.bindOrCreate("spring.rabbitmq.listener.simple", Simple.class);
    own =
        binder.bindOrCreate(
            "harrier.listener",
            Bindable.of(Own.class),
            new NoUnboundElementsBindHandler(
                BindHandler.DEFAULT, new UnboundElementsSourceFilter()));
  }

  public int concurrency() {
    return simple.concurrency();
  }

  public boolean autoStartup() {
    return simple.autoStartup();
  }

  public @Nullable Duration databaseTimeout() {
    return own.databaseTimeout();
  }

  public void applyTo(ConsumerBuilder consumer, int concurrency) {
    Retry defaults = Retry.defaults();
    consumer
        .concurrency(concurrency)
        .retry(
            new Retry(
                requireNonNullElse(own.retry().immediate(), defaults.immediate()),
                requireNonNullElse(own.retry().delayed(), defaults.delayed()),
                requireNonNullElse(own.retry().firstDelay(), defaults.firstDelay()),
                requireNonNullElse(own.retry().backoff(), defaults.backoff())));
    Optional.ofNullable(simple.prefetch())
        .map(each -> Prefetch.fixed((int) Math.min(HIGHEST_PREFETCH, (long) each * concurrency)))
        .ifPresent(consumer::prefetch);
    Optional.ofNullable(own.retention()).ifPresent(consumer::retention);
    Optional.ofNullable(own.handlerTimeout()).ifPresent(consumer::handlerTimeout);
    Optional.ofNullable(own.drainDeadline()).ifPresent(consumer::drainDeadline);
  }
}
