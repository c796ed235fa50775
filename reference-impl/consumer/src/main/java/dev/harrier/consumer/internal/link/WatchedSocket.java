package dev.harrier.consumer.internal.link;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A buffered socket that notes when it last read bytes. It lies below TLS, if there is any. */
final class WatchedSocket extends Socket {
  /** The client reads 8 KB at a time, which is a system call for every 25 small deliveries. */
  private static final int READ_BYTES = 64 * 1024;

  private final CoalescingOutput output = new CoalescingOutput(new Unbuffered());
  private @Nullable InputStream input;
  private volatile long lastReadNanos = System.nanoTime();

  long lastReadNanos() {
    return lastReadNanos;
  }

  @Override
  public synchronized InputStream getInputStream() throws IOException {
    if (input == null) {
      input = new BufferedInputStream(watched(super.getInputStream()), READ_BYTES);
    }
    return input;
  }

  @Override
  public CoalescingOutput getOutputStream() {
    return output;
  }

  private InputStream watched(InputStream socket) {
    return new FilterInputStream(socket) {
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

  private final class Unbuffered extends OutputStream {
    @Override
    public void write(int value) throws IOException {
      WatchedSocket.super.getOutputStream().write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      WatchedSocket.super.getOutputStream().write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      WatchedSocket.this.close();
    }
  }
}
