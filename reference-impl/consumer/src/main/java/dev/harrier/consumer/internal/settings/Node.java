package dev.harrier.consumer.internal.settings;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.internal.support.Require;
import org.jspecify.annotations.Nullable;

/** One broker node and how to log in to it. Neither its text nor its errors show the password. */
public record Node(boolean tls, String host, int port, String vhost, String user, String password) {
  private static final String FORM =
      "uris must look like amqp://user:password@host:5672/vhost, with no query;"
          + " percent-encode any @ / or , in a user, password or vhost, and write a % as %25";

  static Node parse(String uri) {
    ServerUrl url =
        ServerUrl.parse(uri)
            .filter(parts -> parts.scheme().matches("amqps?") && !parts.hasQuery())
            .orElseThrow(() -> new IllegalArgumentException(FORM));
    boolean tls = url.scheme().equals("amqps");
    int port = requireNonNullElse(url.port(), tls ? 5671 : 5672);
    Require.between("the port in uris", port, 1, 65_535);
    return new Node(
        tls,
        url.host(),
        port,
        orElse(url.path(), "/"),
        orElse(url.user(), "guest"),
        orElse(url.password(), "guest"));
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

  private static String orElse(@Nullable String part, String fallback) {
    return part == null || part.isEmpty() ? fallback : part;
  }

  @Override
  public String toString() {
    return host + ":" + port + " (vhost " + vhost + ", user " + user + ")";
  }
}
