package dev.harrier.consumer.internal.link;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import org.slf4j.LoggerFactory;

/** A socket that notes when it last read bytes. It lies below TLS, if there is any. */
final class WatchedSocket extends Socket {

  private volatile long lastReadNanos = System.nanoTime();

  long lastReadNanos() {
    return lastReadNanos;
  }

  @Override
  public InputStream getInputStream() throws IOException {
    return new FilterInputStream(super.getInputStream()) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);

        if (count > 0) {
          lastReadNanos = System.nanoTime();
        }
        return count;
      }
    };
  }

  /** Frees every thread that waits on the connection, which the client's own abort does not. */
  void sever() {
    try {
      close();
    } catch (IOException e) {
      LoggerFactory.getLogger(WatchedSocket.class).debug("Closing a socket failed", e);
    }
  }
}
