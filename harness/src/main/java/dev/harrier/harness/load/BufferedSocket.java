package dev.harrier.harness.load;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * A socket on which many messages share one read or write. Everyone who writes to it gets the same
 * stream, so their bytes leave in order, at anyone's next flush.
 */
final class BufferedSocket extends Socket {
  static final int BUFFER_BYTES = 64 << 10;

  private @Nullable InputStream in;
  private @Nullable OutputStream out;

  @Override
  public synchronized InputStream getInputStream() throws IOException {
    if (in == null) {
      in = new BufferedInputStream(super.getInputStream(), BUFFER_BYTES);
    }
    return in;
  }

  @Override
  public synchronized OutputStream getOutputStream() throws IOException {
    if (out == null) {
      out = new WholeWrites(super.getOutputStream());
    }
    return out;
  }

  /** Makes such sockets for a client that connects them by itself. */
  static SocketFactory factory() {
    return new SocketFactory() {
      @Override
      public Socket createSocket() {
        return new BufferedSocket();
      }

      @Override
      public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
      }

      @Override
      public Socket createSocket(String host, int port, InetAddress local, int localPort) {
        throw new UnsupportedOperationException();
      }

      @Override
      public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
      }

      @Override
      public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
        throw new UnsupportedOperationException();
      }
    };
  }

  /** Locks itself, which {@link BufferedOutputStream} does only in some releases of Java. */
  private static final class WholeWrites extends BufferedOutputStream {
    private WholeWrites(OutputStream socket) {
      super(socket, BUFFER_BYTES);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int length) throws IOException {
      super.write(bytes, from, length);
    }
  }
}
