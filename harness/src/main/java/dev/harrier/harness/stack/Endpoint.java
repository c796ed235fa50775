package dev.harrier.harness.stack;

import java.net.InetSocketAddress;

/**
 * Where a server listens.
 *
 * @param address for the harness's own connections
 * @param upstream the same server as Toxiproxy reaches it, as {@code host:port}
 */
public record Endpoint(InetSocketAddress address, String upstream) {
  /** A server that Toxiproxy reaches at the same address as the harness. */
  public static Endpoint of(InetSocketAddress address) {
    return new Endpoint(address, authority(address));
  }

  public static String authority(InetSocketAddress address) {
    String host = address.getHostString();
    return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
        + ":"
        + address.getPort();
  }
}
