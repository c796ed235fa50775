package dev.harrier.spring.internal.settings;

import dev.harrier.consumer.Broker;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.ssl.SslBundles;

/** Describes the broker from the settings that Boot's own clients read. */
public final class BrokerSettings {
  private BrokerSettings() {}

  public static Broker.Builder builder(Binder binder, BeanFactory beans, StoreFiles files) {
    ServiceConnections connections = new ServiceConnections(beans);
    RabbitSettings properties = RabbitSettings.read(binder);
    RabbitSettings rabbit = connections.rabbit(properties).orElse(properties);
    Broker.Builder builder = Broker.builder().uris(rabbit.uris());
    rabbit
        .ssl()
        .stores(files, beans.getBeanProvider(SslBundles.class).getIfAvailable())
        .forEach(
            (key, value) -> {
              if (!value.isBlank()) {
                builder.set(key, value);
              }
            });
    Optional.ofNullable(rabbit.requestedHeartbeat())
        .ifPresent(heartbeat -> builder.set("heartbeat", heartbeat.toSeconds() + "s"));
    redisUrl(binder, connections).ifPresent(builder::redis);
    text(binder, "spring.application.version").ifPresent(builder::version);
    return builder;
  }

  static Optional<String> redisUrl(Binder binder, ServiceConnections connections) {
    if (!binder.bind("harrier.redis.enabled", Boolean.class).orElse(true)) {
      return Optional.empty();
    }
    return text(binder, "harrier.redis.url")
        .or(
            () -> {
              RedisSettings properties = RedisSettings.read(binder);
              Optional<String> url = properties.toUrl();
              return connections.redisUrl(properties.ssl().enabled()).or(() -> url);
            });
  }

  private static Optional<String> text(Binder binder, String name) {
    return Optional.of(binder.bind(name, String.class).orElse("")).filter(text -> !text.isBlank());
  }
}
