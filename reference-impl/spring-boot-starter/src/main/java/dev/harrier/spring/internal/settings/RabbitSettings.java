package dev.harrier.spring.internal.settings;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.Assert;

/**
 * {@code spring.rabbitmq}, read without Spring AMQP, whose classes differ between Boot's versions.
 */
record RabbitSettings(
    @DefaultValue("localhost") String host,
    @Nullable Integer port,
    @DefaultValue("guest") String username,
    @DefaultValue("guest") String password,
    @DefaultValue("/") String virtualHost,
    @DefaultValue List<String> addresses,
    @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration requestedHeartbeat,
    @DefaultValue RabbitTls ssl) {

  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)(?:(?<scheme>amqps?)://)?(?:(?<user>[^:]*)(?::(?<password>.*))?@)?"
              + "(?<server>(?:\\[[^\\]]+]|[^/@?:]+)(?::\\d+)?)(?:/(?<vhost>[^?]*))?");

  static RabbitSettings read(Binder binder) {
    return binder.bindOrCreate("spring.rabbitmq", RabbitSettings.class);
  }

  /**
   * As in Boot, the addresses replace the host, and the first one's login and vhost count for all.
   */
  String uris() {
    List<Matcher> parsed = new ArrayList<>();
    for (String address : addresses.isEmpty() ? List.of(hostAndPort()) : addresses) {
      Matcher parts = ADDRESS.matcher(address.strip());
      Assert.state(
          parts.matches(),
          "spring.rabbitmq.addresses must look like host:5672 or amqp://user:password@host:5672/vhost, with no query");
      parsed.add(parts);
    }
    boolean tls = ssl.isEnabled() || parsed.stream().anyMatch(a -> hasScheme(a, "amqps"));
    Assert.state(
        !tls || parsed.stream().noneMatch(address -> hasScheme(address, "amqp")),
        "TLS is asked for, so no address in spring.rabbitmq.addresses may start with amqp://");
    Matcher first = parsed.get(0);
    String login = part(first, "user", username) + ":" + part(first, "password", password);
    String vhost = part(first, "vhost", virtualHost);
    return String.join(
        ",",
        parsed.stream()
            .map(
                a ->
                    "%s://%s@%s/%s"
                        .formatted(tls ? "amqps" : "amqp", login, a.group("server"), vhost))
            .toList());
  }

  private String hostAndPort() {
    return Urls.authority(host, requireNonNullElse(port, ssl.isEnabled() ? 5671 : 5672));
  }

  private static boolean hasScheme(Matcher address, String scheme) {
    return scheme.equalsIgnoreCase(address.group("scheme"));
  }

  private static String part(Matcher address, String name, String fallback) {
    String given = address.group(name);
    return Urls.encode(given == null ? fallback : Urls.decode(given));
  }

  /** Leaves out the passwords. */
  @Override
  public String toString() {
    return "spring.rabbitmq";
  }
}
