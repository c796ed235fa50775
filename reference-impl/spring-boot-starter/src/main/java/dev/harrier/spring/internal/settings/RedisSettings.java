package dev.harrier.spring.internal.settings;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.util.StringUtils.hasText;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/** {@code spring.data.redis}, as one of the library's URLs. */
record RedisSettings(
    @Nullable String url,
    @Nullable String host,
    @Nullable Integer port,
    @DefaultValue("") String username,
    @DefaultValue("") String password,
    @DefaultValue("0") int database,
    @DefaultValue Ssl ssl,
    @Nullable Sentinel sentinel,
    @Nullable Nodes cluster,
    @Nullable Nodes masterreplica) {

  static final String WAY_OUT = ": set harrier.redis.url, or harrier.redis.enabled=false";

  private static final Pattern URL =
      Pattern.compile(
          "(?i)redis(?<tls>s)?://(?<login>.*@)?(?<server>[^/?]*)(?<path>/\\d*)?(?<query>\\?.*)?");

  record Ssl(@DefaultValue("false") boolean enabled, @DefaultValue("") String bundle) {}

  record Nodes(@DefaultValue List<String> nodes) {}

  record Sentinel(
      @DefaultValue("") String master,
      @DefaultValue List<String> nodes,
      @DefaultValue("") String username,
      @DefaultValue("") String password) {}

  static RedisSettings read(Binder binder) {
    return binder.bindOrCreate("spring.data.redis", RedisSettings.class);
  }

  /** Empty if no server is named. As in Boot, the URL replaces the login, database and host. */
  Optional<String> toUrl() {
    Assert.state(
        ssl.bundle().isBlank(),
        "spring.data.redis.ssl.bundle cannot be applied, as the library trusts the JVM's own store for Redis"
            + WAY_OUT);
    Assert.state(
        masterreplica == null, "spring.data.redis.masterreplica names no primary" + WAY_OUT);
    if (!hasText(url) && !hasText(host) && port == null && sentinel == null && cluster == null) {
      return Optional.empty();
    }
    boolean tls = ssl.enabled();
    String login = login(username, password);
    String server =
        Urls.authority(hasText(host) ? host : "localhost", requireNonNullElse(port, 6379));
    String path = "/" + database;
    String query = "";
    if (hasText(url)) {
      Matcher parts = URL.matcher(url.strip());
      Assert.state(
          parts.matches(),
          "spring.data.redis.url must look like redis://user:password@host:6379/0");
      tls |= parts.group("tls") != null;
      login = requireNonNullElse(parts.group("login"), "");
      server = parts.group("server");
      path = requireNonNullElse(parts.group("path"), "");
      query = requireNonNullElse(parts.group("query"), "");
    }
    String scheme = tls ? "rediss" : "redis";
    if (sentinel != null) {
      return Optional.of(
          scheme
              + "-sentinel://"
              + login
              + String.join(",", sentinel.nodes())
              + path
              + options(sentinel));
    }
    return Optional.of(
        cluster != null
            ? scheme + "-cluster://" + login + String.join(",", cluster.nodes())
            : scheme + "://" + login + server + path + query);
  }

  static String login(String username, String password) {
    return password.isEmpty() ? "" : Urls.encode(username) + ":" + Urls.encode(password) + "@";
  }

  private static String options(Sentinel sentinel) {
    return "?sentinelMasterId="
        + Urls.encode(sentinel.master())
        + (sentinel.username().isEmpty()
            ? ""
            : "&sentinelUsername=" + Urls.encode(sentinel.username()))
        + (sentinel.password().isEmpty()
            ? ""
            : "&sentinelPassword=" + Urls.encode(sentinel.password()));
  }

  /** Leaves out the passwords. */
  @Override
  public String toString() {
    return "spring.data.redis";
  }
}
