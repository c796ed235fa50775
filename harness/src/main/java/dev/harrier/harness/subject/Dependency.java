package dev.harrier.harness.subject;

import dev.harrier.harness.codec.ExchangeCodec;
import dev.harrier.harness.codec.Labels;
import dev.harrier.harness.codec.http.HttpCodec;
import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.InvalidKey;
import dev.harrier.harness.input.Names;
import dev.harrier.harness.input.Shorthand;
import dev.harrier.harness.stack.store.Stores;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A server of the user's own that a service calls.
 *
 * @param address as {@code host:port}, on loopback
 * @param protocol whose codec names its steps
 */
@Shorthand("address")
public record Dependency(String address, @Default("opaque") String protocol) {
  private static final String OPAQUE = "opaque";
  private static final int CONNECT_MILLIS = 2_000;

  public Dependency {
    address = address.strip();
    protocol = protocol.strip().toLowerCase(Locale.ROOT);
    if (!address.matches("[^/@\\s]+:\\d{1,5}")
        || portOf(address) < 1
        || portOf(address) > Loopback.LAST_PORT) {
      throw new InvalidKey("address", "must be a host and a port, as in 127.0.0.1:9200.");
    }
    if (candidates(address).isEmpty()) {
      throw new InvalidKey(
          "address",
          "must be on loopback (localhost, 127.x.y.z or [::1]), since a run writes to the server.");
    }
    if (!protocol.equals(OPAQUE) && !codecs().containsKey(protocol)) {
      List<String> known = Stream.concat(Stream.of(OPAQUE), codecs().keySet().stream()).toList();
      throw new IllegalArgumentException(Names.unknown("protocol", protocol, known));
    }
  }

  /** By their names in small letters, as placeholders have them. */
  public static Map<String, Dependency> namedIn(SubjectFile file) {
    Map<String, Dependency> named = new LinkedHashMap<>();
    file.dependencies().forEach((name, each) -> named.put(name.toLowerCase(Locale.ROOT), each));
    return named;
  }

  /** Empty where its steps are bursts of bytes. */
  public Optional<Function<Labels, ExchangeCodec>> codec() {
    return Optional.ofNullable(codecs().get(protocol));
  }

  int port() {
    return portOf(address);
  }

  /** The first of its host's addresses at which something listens now. */
  Optional<InetSocketAddress> listening() {
    return candidates(address).stream().filter(Dependency::accepts).findFirst();
  }

  static boolean accepts(InetSocketAddress address) {
    try (Socket probe = new Socket()) {
      probe.connect(address, CONNECT_MILLIS);
      return true;
    } catch (IOException refused) {
      return false;
    }
  }

  private static List<InetSocketAddress> candidates(String address) {
    return Loopback.addressesOf(address.substring(0, address.lastIndexOf(':'))).stream()
        .map(host -> new InetSocketAddress(host, portOf(address)))
        .toList();
  }

  private static int portOf(String address) {
    return Integer.parseInt(address.substring(address.lastIndexOf(':') + 1));
  }

  private static Map<String, Function<Labels, ExchangeCodec>> codecs() {
    Map<String, Function<Labels, ExchangeCodec>> codecs = new LinkedHashMap<>();
    codecs.put("http", HttpCodec::new);
    Stores.ALL.forEach(store -> codecs.put(store.id(), store::codec));
    return codecs;
  }
}
