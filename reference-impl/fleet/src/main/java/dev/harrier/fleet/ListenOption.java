package dev.harrier.fleet;

import dev.harrier.fleet.control.Arguments;
import dev.harrier.fleet.web.ApiServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a server listens, and the token that it asks for. */
final class ListenOption {
  static final String TOKEN = "HARRIER_FLEET_TOKEN";

  interface Starter {
    ApiServer start(InetSocketAddress address) throws IOException;
  }

  private ListenOption() {}

  /** A port alone means loopback. */
  static ApiServer open(String listen, Starter starter) {
    Matcher parts = Pattern.compile("(?:(.+):)?(\\d{1,5})").matcher(listen.strip());
    Arguments.require(parts.matches(), "--listen takes PORT or HOST:PORT.");
    try {
      InetAddress host =
          parts.group(1) == null
              ? InetAddress.getLoopbackAddress()
              : InetAddress.getByName(parts.group(1));
      return starter.start(new InetSocketAddress(host, Integer.parseInt(parts.group(2))));
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot listen on " + listen + ": " + e.getMessage(), e);
    }
  }
}
