package dev.harrier.consumer.internal.broker;

import static java.util.Objects.requireNonNull;

import dev.harrier.consumer.AuditEvent;
import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Identity;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.Interceptor;
import dev.harrier.consumer.Message;
import dev.harrier.consumer.Prefetch;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.Retry;
import dev.harrier.consumer.internal.inbox.InboxScope;
import dev.harrier.consumer.internal.inbox.InboxStores;
import dev.harrier.consumer.internal.lifecycle.ConsumerConfig;
import dev.harrier.consumer.internal.support.Require;
import dev.harrier.consumer.internal.support.ThisProcess;
import dev.harrier.consumer.internal.work.HandlerConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Collects a consumer's description. */
final class DefaultConsumerBuilder implements ConsumerBuilder {
  private static final Logger LOG = LoggerFactory.getLogger(DefaultConsumerBuilder.class);

  /** Leaves other keys room while messages gather behind one that is failing. */
  private static final int ORDERED_PREFETCH = 1000;

  private final RunningBroker broker;
  private final String queue;
  private final @Nullable QueueSpec spec;
  private final List<Consumer<AuditEvent>> listeners = new ArrayList<>();
  private final List<Interceptor> interceptors = new ArrayList<>();
  private String group;
  private @Nullable String instance;
  private int concurrency = 1;
  private Prefetch prefetch = Prefetch.automatic();
  private Retry retry = Retry.defaults();
  private @Nullable Function<Message, @Nullable String> key;
  private @Nullable Function<Message, @Nullable String> orderKey;
  private Duration retention = Duration.ofHours(24);
  private Duration handlerTimeout = Duration.ofSeconds(60);
  private Duration drainDeadline = Duration.ofSeconds(30);
  private boolean initiallyOffline;

  DefaultConsumerBuilder(RunningBroker broker, String queue, @Nullable QueueSpec spec) {
    this.broker = broker;
    this.queue = Require.queueName(queue);
    this.spec = spec;
    group = queue;
  }

  @Override
  public ConsumerBuilder group(String name) {
    Require.shortString("the group", Require.text("the group", name));
    group = name;
    return this;
  }

  @Override
  public ConsumerBuilder instance(String name) {
    instance = Require.text("the instance's name", name);
    return this;
  }

  @Override
  public ConsumerBuilder concurrency(int handlers) {
    concurrency = (int) Require.between("concurrency", handlers, 1, 10_000);
    return this;
  }

  @Override
  public ConsumerBuilder prefetch(Prefetch limits) {
    prefetch = requireNonNull(limits);
    return this;
  }

  @Override
  public ConsumerBuilder retry(Retry policy) {
    retry = requireNonNull(policy);
    return this;
  }

  @Override
  public ConsumerBuilder key(Function<Message, @Nullable String> function) {
    key = requireNonNull(function);
    return this;
  }

  @Override
  public ConsumerBuilder orderBy(Function<Message, @Nullable String> function) {
    orderKey = requireNonNull(function);
    return this;
  }

  @Override
  public ConsumerBuilder retention(Duration time) {
    retention = Require.positive("the retention", time);
    return this;
  }

  @Override
  public ConsumerBuilder handlerTimeout(Duration timeout) {
    handlerTimeout = Require.positive("the handler's timeout", timeout);
    return this;
  }

  @Override
  public ConsumerBuilder drainDeadline(Duration deadline) {
    drainDeadline = Require.positive("the drain's deadline", deadline);
    return this;
  }

  @Override
  public ConsumerBuilder interceptor(Interceptor interceptor) {
    interceptors.add(requireNonNull(interceptor));
    return this;
  }

  @Override
  public ConsumerBuilder onChange(Consumer<AuditEvent> listener) {
    listeners.add(requireNonNull(listener));
    return this;
  }

  @Override
  public ConsumerBuilder initiallyOffline() {
    initiallyOffline = true;
    return this;
  }

  @Override
  public <H> QueueConsumer startFrom(Inbox<H> inbox, Supplier<? extends H> factory) {
    String name = instance == null ? ThisProcess.uniqueName() : instance;
    Identity identity =
        new Identity(name, group, queue, ThisProcess.address(), ThisProcess.PID, broker.version());
    Prefetch limits =
        prefetch.byPace()
            ? new Prefetch(
                Math.max(prefetch.min(), concurrency), Math.max(prefetch.max(), concurrency), true)
            : prefetch;
    boolean ordered = orderKey != null;
    if (ordered) {
      limits = orderedPrefetch(limits);
      requireSingleActiveConsumer();
    }
    InboxScope scope = new InboxScope(group, retention, handlerTimeout);
    return broker.start(
        new ConsumerConfig(identity, spec, limits, retry, drainDeadline, initiallyOffline, ordered),
        redis ->
            new HandlerConfig<>(
                InboxStores.open(inbox, scope, redis),
                scope,
                factory,
                key,
                orderKey,
                concurrency,
                List.copyOf(interceptors)),
        listeners);
  }

  private static Prefetch orderedPrefetch(Prefetch limits) {
    Require.that(
        limits.byPace() || limits.min() == limits.max(),
        "orderBy cannot keep the order with an adaptive prefetch: use Prefetch.fixed(n)");
    return Prefetch.fixed(Math.max(limits.min(), Math.min(limits.max(), ORDERED_PREFETCH)));
  }

  /** AMQP does not show a queue's arguments, so only a spec can be checked. */
  private void requireSingleActiveConsumer() {
    if (spec == null) {
      LOG.warn(
          "The order of {} holds only if it has x-single-active-consumer. Pass its QueueSpec to have that checked.",
          queue);
    } else {
      Require.that(
          spec.hasSingleActiveConsumer(),
          "orderBy needs a single active consumer on queue "
              + queue
              + ": add withSingleActiveConsumer() to its QueueSpec");
    }
  }
}
