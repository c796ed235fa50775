package dev.harrier.harness.subject;

import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Names;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An address and a login that are built into a service.
 *
 * @param vhost only for the broker
 * @param database only for a store
 */
public record FixedAddress(
    @Nullable String host,
    @Nullable Integer port,
    @Nullable String user,
    @Nullable String password,
    @Nullable String vhost,
    @Nullable String database) {
  static final FixedAddress NONE = new FixedAddress(null, null, null, null, null, null);

  public FixedAddress {
    host = host == null ? null : host.strip().toLowerCase(Locale.ROOT);
    if (host != null && Loopback.addressesOf(host).isEmpty() && !isName(host)) {
      throw new InvalidKey(
          "host",
          "must be a host name or a loopback address, with no scheme or port. It is "
              + Names.quote(host)
              + ".");
    }
    if (port != null && (port < 1 || port > Loopback.LAST_PORT)) {
      throw new InvalidKey("port", "must be from 1 to 65535.");
    }
  }

  private static boolean isName(String host) {
    return host.matches("[\\w.-]{1,253}") && !host.matches("[\\d.]+");
  }

  /** Whether the host is a name that only a container can be made to resolve. */
  boolean hasName() {
    return host != null && Loopback.addressesOf(host).isEmpty();
  }

  boolean hasLogin() {
    return Stream.of(user, password, vhost, database).anyMatch(part -> part != null);
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
