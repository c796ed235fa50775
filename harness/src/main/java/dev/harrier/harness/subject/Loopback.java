package dev.harrier.harness.subject;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.util.List;
import java.util.stream.Stream;

/** This machine's own addresses. Nothing here asks a name server. */
final class Loopback {
  static final int LAST_PORT = 65_535;
  private static final SecureRandom RANDOM = new SecureRandom();

  private Loopback() {}

  /** Those that a client may take the host for, IPv4 first. Empty for any other host. */
  static List<InetAddress> addressesOf(String host) {
    return (host.equalsIgnoreCase("localhost") ? Stream.of("127.0.0.1", "::1") : Stream.of(host))
        .flatMap(text -> Stream.ofNullable(NetUtil.createByteArrayFromIpAddressString(text)))
        .map(Loopback::of)
        .filter(InetAddress::isLoopbackAddress)
        .toList();
  }

  /** One of 16 million, outside 127.0.0.0/16, where systems keep services of their own. */
  static InetAddress random() {
    return of(new byte[] {127, anyPart(), anyPart(), anyPart()});
  }

  private static byte anyPart() {
    return (byte) (1 + RANDOM.nextInt(254));
  }

  private static InetAddress of(byte[] address) {
    try {
      return InetAddress.getByAddress(address);
    } catch (UnknownHostException wrongLength) {
      throw new IllegalStateException(wrongLength);
    }
  }
}
