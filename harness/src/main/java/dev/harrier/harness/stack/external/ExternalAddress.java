package dev.harrier.harness.stack.external;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.process.UrlText;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.stack.Settings;
import dev.harrier.harness.stack.SetupException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Where the user's broker is and who Harrier is to it. No message from here repeats a URL, which
 * holds a password.
 *
 * @param management the root of the management API, with no trailing slash
 */
public record ExternalAddress(
    List<InetSocketAddress> nodes, String management, String user, String password) {
  private static final String EXAMPLE = "amqp://USER:PASSWORD@HOST:5672";
  // java.net.URI rejects host names with an underscore, which Compose services often have.
  private static final Pattern AMQP =
      Pattern.compile(
          "(?i)amqp://([^:@/]+):([^@/]*)@([\\w.-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?(?:/[^@]*)?");

  @SuppressWarnings("AddressSelection") // A node is one address, as it is to any AMQP client.
  public static ExternalAddress from(Settings settings) {
    String urls = settings.get("harrier.external.url").orElse(null);
    if (urls == null) {
      throw new SetupException(
          "the external stack needs a broker. Set HARRIER_EXTERNAL_URL to " + EXAMPLE + ".");
    }
    List<Matcher> parsed =
        Arrays.stream(urls.split("(?i)\\s*,\\s*(?=amqps?://)"))
            .map(ExternalAddress::parse)
            .toList();
    Matcher first = parsed.get(0);
    String management =
        settings
            .get("harrier.external.management")
            .orElse("http://" + first.group(3) + ":15672")
            .replaceFirst("(/api)?/*$", "");
    if (!isPlainHttpUrl(management)) {
      throw new SetupException(
          "set HARRIER_EXTERNAL_MANAGEMENT to a URL such as https://HOST:15671, with no credentials and no underscore in its host.");
    }
    return new ExternalAddress(
        parsed.stream().map(url -> new InetSocketAddress(url.group(3), portOf(url))).toList(),
        management,
        UrlText.decode(first.group(1)).orElseThrow(),
        UrlText.decode(first.group(2)).orElseThrow());
  }

  private static Matcher parse(String url) {
    if (url.toLowerCase(Locale.ROOT).startsWith("amqps:")) {
      throw new SetupException(
          "Harrier reads AMQP frames as they pass, so it cannot use amqps. Name a plain listener, or a local TLS tunnel, in HARRIER_EXTERNAL_URL.");
    }
    Matcher matcher = AMQP.matcher(url);
    if (!matcher.matches() || portOf(matcher) > 65_535 || UrlText.decode(url).isEmpty()) {
      throw new SetupException(
          "HARRIER_EXTERNAL_URL must look like "
              + EXAMPLE
              + ", with @, / and % in the password written as %40, %2F and %25.");
    }
    return matcher;
  }

  private static int portOf(Matcher url) {
    return url.group(4) == null ? 5672 : Integer.parseInt(url.group(4));
  }

  private static boolean isPlainHttpUrl(String text) {
    try {
      URI uri = new URI(text);
      return text.matches("(?i)https?://[^?#]*")
          && uri.getHost() != null
          && uri.getUserInfo() == null;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  @Override
  public String toString() {
    String hosts = nodes.stream().map(Endpoint::authority).collect(Collectors.joining(", "));
    return hosts + " as " + user + ", managed at " + management;
  }
}
