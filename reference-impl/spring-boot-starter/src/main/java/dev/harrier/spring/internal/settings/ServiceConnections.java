package dev.harrier.spring.internal.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.service.connection.ConnectionDetails;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The servers that Docker Compose, Testcontainers or a bean of the application supplies. As in
 * Boot, they replace the properties. Their interfaces have moved in each version, hence the
 * reflection.
 */
record ServiceConnections(BeanFactory beans) {
  private static final String RABBIT_WAY_OUT = ": define a Broker bean";

  Optional<RabbitSettings> rabbit(RabbitSettings properties) {
    return find("RabbitConnectionDetails")
        .map(
            details -> {
              requireNoBundle(details, RABBIT_WAY_OUT);
              List<String> addresses =
                  ((List<?>) requireNonNull(call(details, "getAddresses")))
                      .stream().map(address -> authority(address, "host", "port")).toList();
              return new RabbitSettings(
                  properties.host(),
                  null,
                  text(details, "getUsername", "guest"),
                  text(details, "getPassword", "guest"),
                  text(details, "getVirtualHost", "/"),
                  addresses,
                  properties.requestedHeartbeat(),
                  properties.ssl());
            });
  }

  Optional<String> redisUrl(boolean tls) {
    return find("RedisConnectionDetails")
        .map(
            details -> {
              Object server = call(details, "getStandalone");
              Assert.state(
                  server != null
                      && call(details, "getSentinel") == null
                      && call(details, "getCluster") == null,
                  "only a standalone Redis is read from connection details"
                      + RedisSettings.WAY_OUT);
              requireNoBundle(details, RedisSettings.WAY_OUT);
              requireNoBundle(server, RedisSettings.WAY_OUT);
              return "%s://%s%s/%s"
                  .formatted(
                      tls ? "rediss" : "redis",
                      RedisSettings.login(
                          text(details, "getUsername", ""), text(details, "getPassword", "")),
                      authority(server, "getHost", "getPort"),
                      text(server, "getDatabase", "0"));
            });
  }

  /** Leaves out Boot's own, which only repeats the properties. */
  private Optional<ConnectionDetails> find(String interfaceName) {
    return beans.getBeanProvider(ConnectionDetails.class).stream()
        .filter(
            details ->
                !details
                    .getClass()
                    .getName()
                    .matches("org\\.springframework\\.boot\\..*\\.Properties\\w+"))
        .filter(
            details ->
                ClassUtils.getAllInterfacesAsSet(details).stream()
                    .anyMatch(type -> type.getSimpleName().endsWith(interfaceName)))
        .findFirst();
  }

  private static void requireNoBundle(Object details, String wayOut) {
    Assert.state(
        call(details, "getSslBundle") == null,
        () -> "the SSL bundle of " + details.getClass().getName() + " cannot be applied" + wayOut);
  }

  private static String authority(Object address, String host, String port) {
    return Urls.authority(text(address, host, ""), Integer.parseInt(text(address, port, "")));
  }

  private static String text(Object target, String getter, String fallback) {
    return requireNonNullElse(call(target, getter), fallback).toString();
  }

  private static @Nullable Object call(Object target, String getter) {
    Method method = ReflectionUtils.findMethod(target.getClass(), getter);
    if (method == null) {
      return null;
    }
    ReflectionUtils.makeAccessible(method);
    return ReflectionUtils.invokeMethod(method, target);
  }
}
