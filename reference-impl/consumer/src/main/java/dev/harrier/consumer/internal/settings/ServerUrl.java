package dev.harrier.consumer.internal.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.IDN;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The decoded parts of a server's URL. {@link java.net.URI} is not used, because it finds no host
 * in names such as {@code my_redis} or {@code redis.1a}, and quotes the password in its errors.
 *
 * @param scheme in lower case
 * @param password null if the login has no colon
 * @param host as a resolver takes it: in ASCII, and without the brackets of an IPv6 address
 * @param path without its leading slash
 */
public record ServerUrl(
    String scheme,
    String user,
    @Nullable String password,
    String host,
    @Nullable Integer port,
    String path,
    boolean hasQuery) {

  private static final Pattern FORM =
      Pattern.compile(
          "(?i)(?<scheme>[a-z]+)://(?:(?<user>[^:@/]*)(?::(?<password>[^@/]*))?@)?"
              + "(?:\\[(?<ipv6>[0-9a-f:.]+)(?:%(?:25)?(?<zone>[\\w.-]+))?]"
              + "|(?<name>[\\p{L}\\p{M}\\p{N}_.~-]+))"
              + "(?::(?<port>\\d{1,5})?)?(?:/(?<path>[^/?#@]*))?(?<query>[?#][^@]*)?");

  /** Empty if the text is malformed. The caller knows the form to recommend. */
  public static Optional<ServerUrl> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new ServerUrl(
              parts.group("scheme").toLowerCase(Locale.ROOT),
              decode(parts.group("user")),
              parts.group("password") == null ? null : decode(parts.group("password")),
              hostOf(parts),
              parts.group("port") == null ? null : Integer.valueOf(parts.group("port")),
              decode(parts.group("path")),
              parts.group("query") != null));
    } catch (IllegalArgumentException badEscapeOrName) {
      return Optional.empty();
    }
  }

  private static String hostOf(Matcher parts) {
    if (parts.group("name") != null) {
      return IDN.toASCII(parts.group("name"), IDN.ALLOW_UNASSIGNED);
    }
    return parts.group("ipv6") + (parts.group("zone") == null ? "" : "%" + parts.group("zone"));
  }

  private static String decode(@Nullable String part) {
    return part == null ? "" : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
  }

  @Override
  public String toString() {
    return scheme + "://" + host;
  }
}
