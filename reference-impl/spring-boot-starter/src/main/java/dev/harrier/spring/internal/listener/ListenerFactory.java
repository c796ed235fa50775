package dev.harrier.spring.internal.listener;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.Broker;
import dev.harrier.consumer.ConsumerBuilder;
import dev.harrier.consumer.Inbox;
import dev.harrier.consumer.QueueConsumer;
import dev.harrier.consumer.QueueSpec;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.spring.HarrierListener;
import dev.harrier.spring.ListenerCustomizer;
import dev.harrier.spring.internal.json.Json;
import dev.harrier.spring.internal.settings.ListenerSettings;
import dev.harrier.spring.internal.transaction.JdbcInboxes;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.EmbeddedValueResolver;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;

/** Describes a consumer for each annotated method. */
final class ListenerFactory {
  private final ConfigurableListableBeanFactory beans;
  private final Broker broker;
  private final ListenerSettings settings;
  private @Nullable JdbcInboxes jdbcInboxes;

  ListenerFactory(ConfigurableListableBeanFactory beans, Broker broker, ListenerSettings settings) {
    this.beans = beans;
    this.broker = broker;
    this.settings = settings;
  }

  /** Checks them all, so that a mistake in one ends the application before another consumes. */
  List<Supplier<QueueConsumer>> prepareAll() {
    List<Supplier<QueueConsumer>> starters = new ArrayList<>();
    for (ListenerDeclaration declared : ListenerDeclaration.findAll(beans)) {
      try {
        starters.add(prepare(declared));
      } catch (RuntimeException e) {
        throw new IllegalStateException(declared + ": " + e.getMessage(), e);
      }
    }
    if (jdbcInboxes != null) {
      jdbcInboxes.requireLargeEnoughPools();
    }
    return starters;
  }

  private Supplier<QueueConsumer> prepare(ListenerDeclaration declared) {
    ListenerMethod method =
        new ListenerMethod(declared, beans.getBean(declared.bean()), () -> Json.find(beans));
    int concurrency = concurrency(declared.annotation());
    ConsumerBuilder consumer = describe(declared.annotation(), method, concurrency);
    boolean groupCommit = declared.annotation().groupCommit();
    Assert.state(
        !groupCommit || declared.annotation().inbox() == HarrierListener.InboxKind.JDBC,
        "groupCommit needs the JDBC inbox");
    return switch (declared.annotation().inbox()) {
      case JDBC -> {
        Inbox.Jdbc inbox =
            jdbcInboxes().inboxFor(declared.method(), declared.type(), concurrency, groupCommit);
        yield () -> consumer.start(inbox, (message, connection) -> method.call(message, ""));
      }
      case REDIS ->
          () ->
              consumer.start(
                  Inbox.redis(),
                  message ->
                      (RedisEffects) requireNonNull(method.call(message, ""), "it returned null"));
      case CLAIMS -> () -> consumer.start(Inbox.claims(), method::call);
      case NONE -> () -> consumer.start(Inbox.none(), message -> method.call(message, ""));
    };
  }

  private ConsumerBuilder describe(
      HarrierListener listener, ListenerMethod method, int concurrency) {
    String queue = resolve(listener.queue());
    ConsumerBuilder consumer =
        beans.getBeanProvider(QueueSpec.class).stream()
            .filter(spec -> spec.name().equals(queue))
            .findFirst()
            .map(broker::consumer)
            .orElseGet(() -> broker.consumer(queue));
    settings.applyTo(consumer, concurrency);
    if (!listener.group().isEmpty()) {
      consumer.group(resolve(listener.group()));
    }
    if (!listener.key().isEmpty()) {
      consumer.key(new KeyExpression(resolve(listener.key()), method.payload()));
    }
    if (!listener.orderBy().isEmpty()) {
      consumer.orderBy(new KeyExpression(resolve(listener.orderBy()), method.payload()));
    }
    beans
        .getBeanProvider(ObservationRegistry.class)
        .ifAvailable(registry -> consumer.interceptor(new ObservationInterceptor(registry, queue)));
    beans
        .getBeanProvider(ListenerCustomizer.class)
        .orderedStream()
        .forEach(customizer -> customizer.customize(queue, consumer));
    return consumer;
  }

  private int concurrency(HarrierListener listener) {
    String text = resolve(listener.concurrency()).strip();
    Assert.state(text.matches("\\d{0,9}"), "concurrency must be one number, got \"" + text + "\"");
    return text.isEmpty() ? settings.concurrency() : Integer.parseInt(text);
  }

  private JdbcInboxes jdbcInboxes() {
    Assert.state(
        ClassUtils.isPresent(
            "org.springframework.jdbc.datasource.ConnectionHolder", getClass().getClassLoader()),
        "its inbox is JDBC: add spring-boot-starter-jdbc or -data-jpa, or choose another inbox");
    if (jdbcInboxes == null) {
      jdbcInboxes = new JdbcInboxes(beans, settings.databaseTimeout());
    }
    return jdbcInboxes;
  }

  private String resolve(String text) {
    return requireNonNullElse(new EmbeddedValueResolver(beans).resolveStringValue(text), "");
  }
}
