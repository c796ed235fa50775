package dev.harrier.harness.subject;

import dev.harrier.harness.process.Port;
import dev.harrier.harness.stack.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Listens where one client expects its servers. Each host name gets a loopback address of that
 * client's own, so that many clients can have the same port.
 */
final class FixedListeners {
  /** Another run may have drawn the same address. */
  private static final int DRAWS = 3;

  interface Listener {
    InetSocketAddress listen(InetSocketAddress address) throws IOException;
  }

  private final Map<String, InetAddress> hosts = new HashMap<>();

  Map<String, InetAddress> hosts() {
    return Map.copyOf(hosts);
  }

  /** Whether only one client at a time can have it. */
  static boolean isExclusive(ExpectedServer expected) {
    return expected.port() != 0 && !expected.fixed().hasName();
  }

  /** Throws {@link SetupException} if the port cannot be had. */
  InetSocketAddress listen(ExpectedServer expected, Listener listener) {
    String host = Objects.requireNonNullElse(expected.fixed().host(), "localhost");
    int port = expected.port();
    try {
      return expected.fixed().hasName()
          ? atName(host, port, listener)
          : onLoopback(Loopback.addressesOf(host), port, listener);
    } catch (IOException e) {
      throw new SetupException(
          ("addresses.%s: cannot listen for %s:%d (%s). Stop whatever has that port on this"
                  + " machine, or pass the service ${%1$s.port}.")
              .formatted(expected.server(), host, port, e.getMessage()),
          e);
    }
  }

  static InetSocketAddress anywhere(Listener listener) {
    try {
      return listener.listen(Port.loopback(0));
    } catch (IOException e) {
      throw new SetupException("cannot listen on loopback: " + e.getMessage() + ".", e);
    }
  }

  private InetSocketAddress atName(String host, int port, Listener listener) throws IOException {
    for (int draw = 1; ; draw++) {
      InetAddress address = hosts.getOrDefault(host, Loopback.random());
      try {
        InetSocketAddress listening = listener.listen(new InetSocketAddress(address, port));
        hosts.put(host, address);
        return listening;
      } catch (IOException taken) {
        if (draw == DRAWS) {
          throw taken;
        }
      }
    }
  }

  /** A client that takes localhost for ::1 must not meet some other server there. */
  private static InetSocketAddress onLoopback(List<InetAddress> all, int port, Listener listener)
      throws IOException {
    InetSocketAddress first = listener.listen(new InetSocketAddress(all.get(0), port));
    for (InetAddress other : port == 0 ? List.<InetAddress>of() : all.subList(1, all.size())) {
      var address = new InetSocketAddress(other, port);
      try {
        listener.listen(address);
      } catch (IOException takenOrNoIpv6) {
        if (Dependency.accepts(address)) {
          throw takenOrNoIpv6;
        }
      }
    }
    return first;
  }
}
