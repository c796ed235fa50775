package dev.harrier.consumer.internal.settings;

import dev.harrier.consumer.internal.support.Require;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Everything needed to connect. Connections roll over when it stops being equal.
 *
 * @param external whether the client's certificate is its login
 * @param silence how long a connection may carry no inbound byte before it is given up
 */
public record Endpoint(
    List<Node> nodes, Tls tls, boolean external, Duration heartbeat, Duration silence) {

  static final List<String> KEYS =
      List.of(
          "uris",
          "username",
          "password",
          "auth",
          "heartbeat",
          "silence",
          "tls.keystore",
          "tls.keystore.password",
          "tls.truststore",
          "tls.truststore.password");

  private static final Pattern TIME = Pattern.compile("(?i)(\\d{1,6})\\s*(ms|s)");

  static Endpoint parse(Map<String, String> values) {
    List<Node> nodes =
        Arrays.stream(Require.text("uris", values.get("uris")).split(","))
            .filter(uri -> !uri.isBlank())
            .map(uri -> Node.parse(uri.strip()))
            .map(node -> node.withLogin(values.get("username"), values.get("password")))
            .toList();
    Require.that(!nodes.isEmpty(), "uris must not be empty");
    Tls tls = new Tls(keyFile(values, "tls.keystore"), keyFile(values, "tls.truststore"));
    Require.that(
        (tls.keys() == null && tls.trusted() == null) || nodes.stream().allMatch(Node::tls),
        "a TLS store is set, so every one of uris must start with amqps://");
    String auth = values.getOrDefault("auth", "plain").toLowerCase(Locale.ROOT);
    Require.that(auth.equals("plain") || auth.equals("external"), "auth must be plain or external");
    boolean external = auth.equals("external");
    Require.that(!external || tls.keys() != null, "auth=external needs tls.keystore");
    Duration heartbeat = time(values, "heartbeat", "5s");
    Require.between("heartbeat, in seconds,", heartbeat.toSeconds(), 1, 65_535);
    return new Endpoint(nodes, tls, external, heartbeat, time(values, "silence", "3s"));
  }

  /**
   * A probe queues behind what is being published, so a slow upload would look like silence. The
   * broker's heartbeats do not queue, and at this interval they come within the silence limit.
   */
  public Endpoint forPublishing() {
    long seconds = Math.max(1, Math.min(heartbeat.toSeconds(), silence.toSeconds() * 2 / 3));
    return new Endpoint(nodes, tls, external, Duration.ofSeconds(seconds), silence);
  }

  private static @Nullable KeyFile keyFile(Map<String, String> values, String key) {
    String path = values.get(key);
    return path == null
        ? null
        : KeyFile.read(key, path, values.getOrDefault(key + ".password", ""));
  }

  private static Duration time(Map<String, String> values, String key, String fallback) {
    Matcher time = TIME.matcher(values.getOrDefault(key, fallback));
    Require.that(time.matches(), key + " must be a time with its unit, such as 5s or 500ms");
    long amount = Long.parseLong(time.group(1));
    return Require.positive(
        key, Duration.ofMillis(time.group(2).length() == 2 ? amount : amount * 1000));
  }
}
