package dev.harrier.consumer.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.internal.support.Require;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One broker node and how to log in to it. Neither its text nor its errors show the password. */
public record Node(boolean tls, String host, int port, String vhost, String user, String password) {
  // java.net.URI finds no host in names with underscores, and quotes its input in errors.
  private static final Pattern FORM =
      Pattern.compile(
          "(?i)amqp(?<tls>s?)://(?:(?<user>[^:@/]*)(?::(?<password>[^@/]*))?@)?"
              + "(?<host>\\[[0-9a-f:.]+]|[\\w.-]+)(?::(?<port>\\d{1,5}))?(?:/(?<vhost>[^/?#@]*))?");

  static Node parse(String uri) {
    Matcher parts = FORM.matcher(uri);
    Require.that(
        parts.matches(),
        "uris must look like amqp://user:password@host:5672/vhost, with no query;"
            + " percent-encode any @ / , or % in a user, password or vhost");
    boolean tls = !parts.group("tls").isEmpty();
    int port = Integer.parseInt(decode(parts.group("port"), tls ? "5671" : "5672"));
    Require.between("the port in uris", port, 1, 65_535);
    return new Node(
        tls,
        parts.group("host").replaceAll("[\\[\\]]", ""),
        port,
        decode(parts.group("vhost"), "/"),
        decode(parts.group("user"), "guest"),
        decode(parts.group("password"), "guest"));
  }

  Node withLogin(@Nullable String otherUser, @Nullable String otherPassword) {
    return new Node(
        tls,
        host,
        port,
        vhost,
        requireNonNullElse(otherUser, user),
        requireNonNullElse(otherPassword, password));
  }

  private static String decode(@Nullable String part, String fallback) {
    if (part == null || part.isEmpty()) {
      return fallback;
    }
    Require.that(
        !Pattern.compile("%(?!\\p{XDigit}{2})").matcher(part).find(), "write a % in uris as %25");
    return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
  }

  @Override
  public String toString() {
    return host + ":" + port + " (vhost " + vhost + ", user " + user + ")";
  }
}
