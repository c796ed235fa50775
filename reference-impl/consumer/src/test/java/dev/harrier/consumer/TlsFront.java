package dev.harrier.consumer;

import dev.harrier.consumer.internal.support.Threads;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import javax.net.ssl.SSLContext;

/** Ends TLS on loopback in front of a plain server, as a hosted Redis's proxy does. */
final class TlsFront implements AutoCloseable {
  private final ServerSocket listener;

  TlsFront(SSLContext context, InetSocketAddress server) throws IOException {
    listener =
        context
            .getServerSocketFactory()
            .createServerSocket(0, 50, InetAddress.getLoopbackAddress());
    Threads.start("tls-front", () -> serve(server));
  }

  InetSocketAddress address() {
    return new InetSocketAddress("127.0.0.1", listener.getLocalPort());
  }

  private void serve(InetSocketAddress server) {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket plain = new Socket(server.getAddress(), server.getPort());
        Threads.start("tls-in", () -> copy(client, plain));
        Threads.start("tls-out", () -> copy(plain, client));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException hungUp) {
      // Both sides are closed, which the client notices.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
