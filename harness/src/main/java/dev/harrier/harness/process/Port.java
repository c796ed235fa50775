package dev.harrier.harness.process;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A loopback TCP port that stays reserved while its server is down.
 *
 * <p>It lies below the range that kernels take source ports from. Other Harrier runs keep off it
 * because its owner holds the UDP port of the same number, which the kernel frees if the owner
 * dies.
 */
public final class Port implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int FIRST = 10_000;
  private static final int END = 32_768;

  private final DatagramSocket claim;
  private final int number;

  private Port(DatagramSocket claim) {
    this.claim = claim;
    number = claim.getLocalPort();
  }

  public static Port reserve() throws IOException {
    IOException last = null;
    for (int attempt = 0; attempt < 500; attempt++) {
      var address = loopback(ThreadLocalRandom.current().nextInt(FIRST, END));
      try (ServerSocket probe = new ServerSocket()) {
        DatagramSocket claim = new DatagramSocket(address);
        try {
          probe.setReuseAddress(false);
          probe.bind(address);
          return new Port(claim);
        } catch (IOException taken) {
          claim.close();
          throw taken;
        }
      } catch (IOException taken) {
        last = taken;
      }
    }
    throw new IOException("no free port on " + LOOPBACK + " from " + FIRST + " to " + END, last);
  }

  /**
   * The address of a port on 127.0.0.1, which unlike "localhost" means the same to every program.
   */
  @SuppressWarnings("AddressSelection") // A literal has one address.
  public static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(LOOPBACK, port);
  }

  public int number() {
    return number;
  }

  public InetSocketAddress address() {
    return loopback(number);
  }

  @Override
  public void close() {
    claim.close();
  }
}
